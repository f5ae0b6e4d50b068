package cmd

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const metricsTimeout = 10 * time.Second

func (h *host) serveMetrics(ctx context.Context, listener net.Listener) {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(h.metrics(), promhttp.HandlerOpts{MaxRequestsInFlight: 8, DisableCompression: true}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if h.db.Err() != nil {
			http.Error(w, "saving has stopped; see the log", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	server := &http.Server{
		Handler: routes, ReadTimeout: metricsTimeout, WriteTimeout: metricsTimeout, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 16 << 10, ErrorLog: slog.NewLogLogger(h.log.Handler(), slog.LevelWarn),
	}
	_ = server.Serve(listener) // until the server closes the listener
	<-ctx.Done()
	_ = server.Close()
}

func (h *host) metrics() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, read func() int) {
		registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help},
			func() float64 { return float64(read()) }))
	}
	counter := func(name, help string, read func() uint64) {
		registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help},
			func() float64 { return float64(read()) }))
	}
	stats := h.server.Stats
	gauge("parlor_connections", "Connections open now, logged in or not.", func() int { return stats().Connections })
	gauge("parlor_players", "Players logged in now.", func() int { return stats().Players })
	gauge("parlor_saving", "1 while the database can be written, 0 once a commit has failed.", func() int {
		if h.db.Err() != nil {
			return 0
		}
		return 1
	})
	counter("parlor_commands_total", "Commands run.", func() uint64 { return stats().Commands })
	counter("parlor_faults_total", "Errors and panics in commands and modules.", func() uint64 { return stats().Faults })
	counter("parlor_dropped_clients_total", "Clients dropped for not reading.", func() uint64 { return stats().Dropped })
	counter("parlor_commits_total", "Database commits; one may hold many moves.", h.db.Commits)
	if h.backups.on() { // or an alert on their age would fire on a server that makes none
		counter("parlor_backup_failures_total", "Daily backups that failed, retries included.", h.backups.failures.Load)
		gauge("parlor_backup_last_success_timestamp_seconds", "Unix time of the last good daily backup, or 0 if none since start-up.",
			func() int { return int(h.backups.succeeded.Load()) })
	}
	return registry
}

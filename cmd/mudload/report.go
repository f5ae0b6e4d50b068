package main

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A report is the JSON object that a run prints.
type report map[string]float64

// timedReport gives the rate, latency and CPU cost of some unit of work.
func timedReport(o options, unit string, latencies *histogram, c cost) report {
	n := latencies.count()
	r := report{
		unit + "s":       float64(n),
		unit + "s_per_s": round(float64(n) / c.elapsed.Seconds()),
		"seconds":        round(c.elapsed.Seconds()),
	}
	if n == 0 {
		return r
	}
	r["p50_ms"] = milliseconds(latencies.quantile(0.50))
	r["p99_ms"] = milliseconds(latencies.quantile(0.99))
	r["max_ms"] = milliseconds(latencies.quantile(1))
	if o.pid != 0 {
		r["server_cpu_us_per_"+unit] = round(float64(c.serverCPU.Microseconds()) / float64(n))
		r["server_cores"] = round(c.serverCPU.Seconds() / c.elapsed.Seconds())
	}
	return r
}

func milliseconds(d time.Duration) float64 { return round(d.Seconds() * 1000) }

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

func (r report) String() string {
	var figures []string
	for _, name := range slices.Sorted(maps.Keys(r)) {
		figures = append(figures, name+"="+strconv.FormatFloat(r[name], 'f', -1, 64))
	}
	return strings.Join(figures, " ")
}

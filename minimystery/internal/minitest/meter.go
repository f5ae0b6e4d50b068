//go:build unix

package minitest

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
)

// A Meter keeps the processor time and the allocations of many jobs. Run with
// -cpu 1, it counts the garbage collector too and ignores other programs.
type Meter struct {
	times     []time.Duration
	mostBytes uint64
}

// Measure runs a job.
func (m *Meter) Measure(job func()) {
	used := func() (time.Duration, uint64) {
		var usage syscall.Rusage
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			panic(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), memory.TotalAlloc
	}
	began, had := used()
	job()
	ended, has := used()
	m.times, m.mostBytes = append(m.times, ended-began), max(m.mostBytes, has-had)
}

// Jobs returns how many have been measured.
func (m *Meter) Jobs() int { return len(m.times) }

// Report gives a benchmark its figures.
func (m *Meter) Report(b *testing.B) {
	slices.Sort(m.times)
	for _, percent := range []int{50, 99, 100} {
		b.ReportMetric(m.times[(len(m.times)-1)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-cpu-ms", percent))
	}
	b.ReportMetric(float64(m.mostBytes)/(1<<20), "max-MiB")
	b.ReportMetric(float64(len(m.times)), "jobs")
}

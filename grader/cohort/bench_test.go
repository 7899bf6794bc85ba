package cohort_test

import (
	"crypto/rand"
	"fmt"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

// usage is the processor time of this process and all that it has waited for, and the size of the largest of those.
func usage() (cpu time.Duration, largestChildKiB int64) {
	var use syscall.Rusage
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		_ = syscall.Getrusage(who, &use)
		cpu += time.Duration(use.Utime.Nano() + use.Stime.Nano())
	}
	return cpu, use.Maxrss
}

// BenchmarkReview grades classes that hold billing's right answers and wrong turns in turn.
func BenchmarkReview(b *testing.B) {
	for _, size := range []int{30, 300} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			d := newFacilitator(b)
			// Both sizes get the same mix, so that their times can be compared.
			for _, c := range grader.Cases(d.lab("billing"))[:15] {
				l := d.learner(c.Starter)
				for range size / 15 {
					_, err := l.home.Progress().Update(func(p *progress.Progress) { p.Learner = rand.Text() })
					sessiontest.Must(b, err)
					l.submit(c.Name)
				}
			}
			debug.FreeOSMemory()
			var peak uint64
			before, _ := usage()
			for b.Loop() {
				sessiontest.Must(b, d.gather().Grade(b.Context(), cohort.Options{Fresh: true, Progress: func(p cohort.Progress) {
					if p.Work.Report == nil || p.Total != size {
						b.Errorf("%d of %d: %s", p.Done, p.Total, p.Work.Problem)
					}
					var m runtime.MemStats
					runtime.ReadMemStats(&m)
					peak = max(peak, m.Sys-m.HeapReleased)
				}}))
			}
			after, helper := usage()
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*size), "s/submission")
			b.ReportMetric((after-before).Seconds()/b.Elapsed().Seconds(), "cores-busy")
			b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
			b.ReportMetric(float64(helper)/(1<<10), "helper-peak-MiB")
		})
	}
}

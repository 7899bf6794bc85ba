package grader_test

import (
	"runtime"
	"syscall"
	"testing"
	"time"

	"hooklab/grader"
	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

// BenchmarkReset builds each lab's workspace in place of the last, which is all that a first start does too.
func BenchmarkReset(b *testing.B) {
	for _, lab := range builtinLabs(b) {
		b.Run(lab.ID, func(b *testing.B) {
			st.Need(b, lab.Needs...)
			home := labs.Home{Dir: b.TempDir()}
			for b.Loop() {
				_, _, err := home.Reset(b.Context(), lab, false)
				st.Must(b, err)
			}
		})
	}
}

// BenchmarkGrade grades each lab's reference. x-bare is the time taken, over the
// least that its hooks and git commands could take: their processor time, spread evenly over the cores.
func BenchmarkGrade(b *testing.B) {
	for _, lab := range builtinLabs(b) {
		b.Run(lab.ID, func(b *testing.B) {
			st.Need(b, lab.Needs...)
			w, err := lab.Solved(lab.Reference()).Scratch(b.Context())
			st.Must(b, err)
			defer w.Remove()
			before := childTime()
			for b.Loop() {
				report, err := grader.Grade(b.Context(), lab, w, grader.Options{})
				st.Must(b, err)
				st.Equal(b, "the verdict", report.Passed, true)
			}
			bare := (childTime() - before) / time.Duration(runtime.NumCPU())
			b.ReportMetric(float64(b.Elapsed())/float64(bare), "x-bare")
		})
	}
}

func childTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"hooklab/grader/cohort/submission"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

// BenchmarkLimits gives the binary an input past each limit in docs/storage.md, and reports its peak memory too.
func BenchmarkLimits(b *testing.B) {
	steps := func(n int, step string) func() string {
		return func() string { return "steps:\n" + strings.Repeat("- "+step+"\n", n) }
	}
	flow := func(key string) func() string {
		return func() string {
			return "{" + key + ": [" + strings.Repeat(`{"say": "x"},`, 250_000) + "]}"
		}
	}
	nested := func(n int) func() string {
		return func() string {
			return "steps: " + strings.Repeat("[{say: x, if_told: ", n) + "[]" + strings.Repeat("}]", n)
		}
	}
	for _, c := range []struct {
		name, command, want string
		input               func() string
	}{
		{"FileSize", "run", "limit of 4 MiB", steps(doc.MaxSize/4, "say: x")},
		{"Steps10001", "run", "limit is 10000", steps(10_001, "write: {path: a, content: "+strings.Repeat("x", 350)+"}")},
		{"Steps62000", "run", "limit is 10000", steps(62_000, "shell: ls")},
		{"Steps250000", "run", "10000", steps(250_000, "shell: ls")},
		{"Steps250000Flow", "run", "10000", flow("steps")},
		{"Steps250000JSON", "run", "limit is 10000", flow(`"steps"`)},
		{"Branches33", "run", "limit is 32", nested(33)},
		{"Branches100000", "run", "; ", nested(100_000)},
		{"SubmissionFiles", "review", "limit of 50000 files", func() string { return packed(b, submission.MaxFiles+1, 0) }},
		{"SubmissionSize", "review", "limit of 256 MiB", func() string { return packed(b, 257, 1<<20) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			box := newSandbox(b)
			st.Must(b, os.WriteFile(filepath.Join(box.home, "input"), []byte(c.input()), 0o600))
			measure(b, box, c.want, c.command, "input")
		})
	}
}

// BenchmarkHookOutput has a hook print nearly as much as is kept, and more.
func BenchmarkHookOutput(b *testing.B) {
	for _, c := range [][2]string{
		{"Stderr", "yes words | head -c 16000000 >&2; exit 2"},
		{"JSON", `printf '{"a":['; yes 1, | head -c 15000000; echo '1]}'`},
		{"PastTheLimit", "yes words | head -c 100000000"},
	} {
		b.Run(c[0], func(b *testing.B) {
			box := newSandbox(b)
			st.Must(b, os.Mkdir(filepath.Join(box.home, "p"), 0o755))
			st.Must(b, os.WriteFile(filepath.Join(box.home, "p/hook"), []byte("#!/bin/sh\n"+c[1]), 0o700))
			measure(b, box, "PreToolUse", "fire", "PreToolUse", "--dir", "p", "--script", "hook", "--yes")
		})
	}
}

// measure runs the binary, which must print a text, and reports its processor time and peak memory.
// On Linux the peak is never less than this process's own.
func measure(b *testing.B, box sandbox, want string, args ...string) {
	b.Helper()
	built(b)
	for b.Loop() {
		cmd := box.command(b, args...)
		output, _ := cmd.CombinedOutput()
		if !strings.Contains(strings.Join(strings.Fields(string(output)), " "), want) {
			b.Fatalf("want %q in: %.500s", want, output)
		}
		usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
		peak := float64(usage.Maxrss) / 1024
		if runtime.GOOS == "darwin" {
			peak /= 1024 // it counts in bytes
		}
		b.ReportMetric(peak, "peak-MiB")
		b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
	}
}

// packed is a submission of some files of zeros.
func packed(b *testing.B, files, size int) string {
	b.Helper()
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	add := func(name string, content []byte) {
		st.Must(b, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		_, err := archive.Write(content)
		st.Must(b, err)
	}
	add("submission.json", []byte(`{"format": 1, "learner": "a", "name": "A", "labs": [{"id": "first-hook"}]}`))
	zeros := make([]byte, size)
	for i := range files {
		add(fmt.Sprint("labs/first-hook/", i), zeros)
	}
	st.Must(b, archive.Close())
	st.Must(b, zipped.Close())
	return data.String()
}

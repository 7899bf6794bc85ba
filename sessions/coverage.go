package sessions

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"hooklab/sessions/coverage"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Replay plays a session or an event again in a fresh copy, with hooklab's own engine, after adjusting its request.
type Replay func(ctx context.Context, adjust func(*Request)) (*Trace, error)

// Cover gives each hook that fired its Coverage and Traced. They come from a replay with instrumented hooks,
// which starts when the trace is complete, so nothing else in the trace can depend on it.
func (t *Trace) Cover(ctx context.Context) error {
	reports, err := t.replayTraced(ctx, nil)
	for run, report := range reports {
		run.Coverage, run.Traced = report.Files, report
	}
	return err
}

// Coverage traces one of the trace's runs, in a replay that stops after its step. It leaves the trace as it is,
// so a screen may call it in the background. The report is nil for a hook that did not fire.
func (t *Trace) Coverage(ctx context.Context, run *hooks.Run) (*coverage.Report, error) {
	reports, err := t.replayTraced(ctx, run)
	return reports[run], err
}

// hookKey names a configured hook in any copy of its project.
type hookKey struct {
	event, file string
	line        int
}

func keyOf(run *hooks.Run) hookKey { return hookKey{run.Event, filepath.Base(run.File), run.Line} }

// firing names a run in any play of one script.
type firing struct {
	hookKey
	frame string
	nth   int // among that hook's runs in the frame
}

// firings lists the hooks that fired.
func (t *Trace) firings() map[firing]*hooks.Run {
	all := map[firing]*hooks.Run{}
	for _, f := range t.Frames() {
		counts := map[hookKey]int{}
		for _, run := range f.Runs() {
			if key := keyOf(run); run.Fired {
				all[firing{key, f.ID, counts[key]}] = run
				counts[key]++
			}
		}
	}
	return all
}

// replayTraced reports on one run, or on all if that is nil.
func (t *Trace) replayTraced(ctx context.Context, only *hooks.Run) (map[*hooks.Run]*coverage.Report, error) {
	reports, wanted := map[*hooks.Run]*coverage.Report{}, map[firing]*hooks.Run{}
	for at, run := range t.firings() {
		switch {
		case only != nil && run != only:
		case run.Type == hooks.PluginType:
			reports[run] = untraced("A plugin is not traced. Where one throws, its explanation gives the line.")
		case run.Type != hooks.CommandType:
			reports[run] = untraced(fmt.Sprintf("A hook of type %s is not traced, because it has no script.", run.Type))
		default:
			wanted[at] = run
		}
	}
	if len(wanted) == 0 {
		return reports, nil
	}
	if t.Replay == nil {
		return nil, errors.New("this run cannot be played again, so its hooks cannot be traced")
	}
	dir, err := workspace.TempDir()
	if err != nil {
		return nil, err
	}
	defer workspace.RemoveAll(dir)
	tracer := &hookTracer{dir: dir, wanted: wanted, recordings: map[*hooks.Run]*coverage.Recording{}}
	second, err := t.Replay(ctx, tracer.adjust)
	if err := errors.Join(err, tracer.err); err != nil {
		return nil, fmt.Errorf("cannot trace the hooks: %w", err)
	}
	twins := second.firings()
	for at, run := range wanted {
		twin := twins[at]
		if tracer.recordings[twin] == nil {
			reports[run] = untraced("The hook is not traced, because it did not fire at this step when the session was played again.")
			continue
		}
		if reports[run], err = tracer.recordings[twin].Report(twin.Process); err != nil {
			return nil, err
		}
		for i, step := range reports[run].Steps { // so that paths agree with the first run's stdin
			reports[run].Steps[i].Command = strings.ReplaceAll(step.Command, second.Project, t.Project)
		}
		if twin.Unfinished() {
			reports[run].Decided = nil
			reports[run].Notes = append(reports[run].Notes, "The hook was still running at the end, so these are its lines until then.")
		}
		reports[run].Differs = difference(run, twin, t.Project, second.Project)
	}
	return reports, nil
}

func untraced(why string) *coverage.Report {
	return &coverage.Report{Files: []coverage.File{}, Notes: []string{why}}
}

// hookTracer instruments the hooks of a replay.
type hookTracer struct {
	dir     string
	wanted  map[firing]*hooks.Run
	project string
	// timedOut has each hook that is wanted, and whether it ever ran out of time.
	timedOut map[hookKey]bool

	mu         sync.Mutex
	recordings map[*hooks.Run]*coverage.Recording
	err        error
}

func (h *hookTracer) adjust(request *Request) {
	h.project, h.timedOut, request.Instrument = request.Site.Project, map[hookKey]bool{}, h.instrument
	for at, run := range h.wanted {
		h.timedOut[at.hookKey] = h.timedOut[at.hookKey] || run.TimedOut
		top, _, _ := strings.Cut(at.frame, ".")
		// A hook in the background may need the later steps' time to end.
		if step, err := strconv.Atoi(top); err == nil && len(h.wanted) == 1 && !run.Async {
			request.Script.Steps = slices.Clone(request.Script.Steps[:min(step, len(request.Script.Steps))])
		}
	}
}

func (h *hookTracer) instrument(run *hooks.Run, spec proc.Spec) proc.Spec {
	timedOut, wanted := h.timedOut[keyOf(run)]
	if !wanted {
		return spec
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	var beside []string // a script of the user's or a plugin's may lie outside the project
	if filepath.IsAbs(run.Script) {
		beside = append(beside, filepath.Dir(run.Script))
	}
	recording, err := coverage.Record(filepath.Join(h.dir, strconv.Itoa(len(h.recordings))), h.project, beside...)
	if err != nil {
		h.err = err
		return spec
	}
	h.recordings[run] = recording
	if spec.Timeout > 0 && !timedOut {
		spec.Timeout += 10 * time.Second // tracing is slower
	}
	return recording.Instrument(spec)
}

// difference says how a traced run, in its own copy of the project, ended otherwise than the first.
func difference(first, traced *hooks.Run, firstProject, tracedProject string) string {
	const so = ", so these lines may not be the ones behind the result."
	same := func(a, b string) bool { return gist(a, firstProject) == gist(b, tracedProject) }
	switch {
	case first.Unfinished() || traced.Unfinished():
		return ""
	case first.ScriptText != traced.ScriptText && !same(first.ScriptText, traced.ScriptText):
		return "The script had changed when it was traced" + so
	case first.TimedOut != traced.TimedOut:
		return "Of the first run and the traced one, only one timed out" + so
	case first.Exit != traced.Exit:
		return fmt.Sprintf("When it was traced the hook exited %d, not %d%s", traced.Exit, first.Exit, so)
	case !same(first.Stdout, traced.Stdout) || !same(first.Stderr, traced.Stderr):
		return "When it was traced the hook printed something else" + so
	}
	return ""
}

// varying matches what tracing or time alone changes: the output of set -x, a shell's own messages, ids and numbers.
var varying = regexp.MustCompile(`(?m)^\++ .*\n|^.*(not found|Permission denied)$|^\S.*?: (line )?\d+: |[\w-]*\d[\w-]*`)

func gist(text, project string) string {
	return varying.ReplaceAllString(strings.ReplaceAll(text, filepath.Dir(project), ""), "")
}

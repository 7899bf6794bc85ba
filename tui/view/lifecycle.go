package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// stage is one place in the picture: an event and its hooks, the tool, or who the step comes from or goes to.
type stage struct {
	name  string
	style lipgloss.Style
	below []string // styled
	// unreached marks a stage that the step never got to.
	unreached bool
}

// Lifecycle draws the way of one step through an agent: the events that it raises, the hooks at each, and how far it
// got. The first line stands by itself, if it fits across.
func Lifecycle(p hooks.Profile, f *sessions.Frame, width int) string {
	if !f.Reached {
		return ""
	}
	stages := stagesOf(p, f)
	if len(stages) == 0 {
		return ""
	}
	from, to := ends(f)
	whole := slices.DeleteFunc(slices.Concat([]stage{from}, stages, []stage{to}), func(s stage) bool { return s.name == "" })
	if picture, fits := across(whole, width, false); fits {
		return picture
	}
	if picture, fits := across(stages, width, true); fits {
		return picture
	}
	var lines []string
	for _, s := range stages {
		lines = append(lines, Clip(Muted.Render("↓ ")+s.style.Render(s.name)+"  "+strings.Join(s.below, " "), width))
	}
	return Lines(lines...)
}

// ends are who a step comes from, and who has the next word.
func ends(f *sessions.Frame) (from, to stage) {
	model, user := stage{name: "model", style: Muted}, stage{name: "user", style: Muted}
	speaker := model
	if f.Within != "" { // a subagent answers to the model as the model does to the user
		model.name, speaker.name, user.name = "subagent", "subagent", "model"
	}
	if len(f.Feedback) > 0 {
		model.below = []string{Special.Render("» told")}
	}
	switch f.Kind {
	case sessions.StartFrame, sessions.PromptFrame:
		model.unreached = f.Denied || f.Ended != "" || f.Idle
		return user, model
	case sessions.SayFrame:
		if f.StopBlocked {
			return speaker, model
		}
		return speaker, user
	case sessions.ToolFrame, sessions.SubagentFrame:
		return speaker, model
	default:
		return stage{}, stage{}
	}
}

// stagesOf has the events that have hooks, and the main one of each moment even if it has none.
func stagesOf(p hooks.Profile, f *sessions.Frame) []stage {
	var before, after []stage
	var seen []string
	for i, event := range f.Events {
		spec, _ := p.Event(event.Name)
		main := spec.Moment != hooks.Aside && p.EventAt(spec.Moment).Name == event.Name
		if slices.Contains(seen, event.Name) || len(event.Runs) == 0 && !main && (i > 0 || f.Tool != "") {
			continue
		}
		seen = append(seen, event.Name)
		if f.Tool == "" || spec.Moment == hooks.BeforeTool {
			before = append(before, eventStage(event))
		} else {
			after = append(after, eventStage(event))
		}
	}
	if f.Tool == "" {
		return before
	}
	// A fired event is only one part of a call, and a refused call stops short. The rest is drawn to show where it lies.
	absent := func(moment hooks.Moment) []stage {
		if name := p.EventAt(moment).Name; name != "" {
			return []stage{{name: name, style: Muted, unreached: f.Denied && moment == hooks.AfterTool}}
		}
		return nil
	}
	if before == nil {
		before = absent(hooks.BeforeTool)
	}
	if after == nil {
		after = absent(hooks.AfterTool)
	}
	return slices.Concat(before, []stage{toolStage(f)}, after)
}

func toolStage(f *sessions.Frame) stage {
	s := stage{name: Line(f.Tool, 20), style: Bold}
	switch {
	case f.Denied:
		s.style, s.unreached, s.below = Muted, true, []string{Good.Render("refused")}
	case f.Kind == sessions.EventFrame:
		s.style = Muted
	case len(f.Pushes) > 0:
		s.below = []string{Bad.Render("pushed")}
	case f.IsError:
		s.below = []string{"failed"}
	case f.Ran != nil || f.Kind == sessions.SubagentFrame:
		s.below = []string{"ran"}
	}
	return s
}

func eventStage(event *hooks.Event) stage {
	const most = 2
	s := stage{name: Line(event.Name, 28), style: Heading}
	if len(event.Runs) == 0 {
		s.style, s.below = Accent, []string{Muted.Render("no hook")}
	}
	runs := MostTellingFirst(event.Runs)
	for _, run := range runs[:min(len(runs), most)] {
		b := effectOf(run)
		s.below = append(s.below, b.style.Render(b.glyph+" "+Line(run.Name(), 28)))
	}
	if len(runs) == 1 {
		b := effectOf(runs[0])
		s.below = append(s.below, b.style.Render("  "+b.words))
	} else if len(runs) > most {
		s.below = append(s.below, Muted.Render(fmt.Sprintf("  and %d more", len(runs)-most)))
	}
	return s
}

// MostTellingFirst orders hooks: those that broke, those that did something, those that only ran, and the rest.
func MostTellingFirst(runs []*hooks.Run) []*hooks.Run {
	rank := func(run *hooks.Run) int {
		return hooks.Count(run.Fired) + hooks.Count(run.Fired && run.Effect != hooks.Passed) + hooks.Count(broke(run))
	}
	return slices.SortedStableFunc(slices.Values(runs), func(a, b *hooks.Run) int { return cmp.Compare(rank(b), rank(a)) })
}

// across draws stages from left to right. With squeeze, the words below them are cut to make them fit.
func across(stages []stage, width int, squeeze bool) (picture string, fits bool) {
	widths, least, height := make([]int, len(stages)), make([]int, len(stages)), 0
	for i, s := range stages {
		arrow, gap := len(" -> "), 2
		if i == len(stages)-1 {
			arrow, gap = 0, 0
		}
		least[i], height = lipgloss.Width(s.name)+arrow, max(height, len(s.below))
		widths[i] = max(least[i], lipgloss.Width(strings.Join(s.below, "\n"))+gap)
		width -= widths[i]
	}
	for ; width < 0; width++ {
		roomiest := 0
		for i := range widths {
			if widths[i]-least[i] > widths[roomiest]-least[roomiest] {
				roomiest = i
			}
		}
		if !squeeze || widths[roomiest] == least[roomiest] {
			return "", false
		}
		widths[roomiest]--
	}
	lines := make([]string, 1+height)
	for i, s := range stages {
		lines[0] += s.style.Render(s.name)
		room := widths[i]
		if i < len(stages)-1 {
			lines[0] += arrowTo(stages[i+1], widths[i]-lipgloss.Width(s.name))
			room--
		}
		for n, text := range append(slices.Clone(s.below), make([]string, height)...)[:height] {
			lines[n+1] += Pad(Clip(text, room), widths[i])
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n"), true
}

func arrowTo(next stage, width int) string {
	if next.unreached {
		return Muted.Render(" " + strings.Repeat("┄", width-2) + " ")
	}
	return Muted.Render(" " + strings.Repeat("─", width-3) + "▶ ")
}

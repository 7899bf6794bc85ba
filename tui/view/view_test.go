package view

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"hooklab/labs"
	"hooklab/sessions/agents/claude"
	st "hooklab/sessions/sessiontest"
)

func TestMain(m *testing.M) {
	lipgloss.SetColorProfile(termenv.ANSI256)
	st.Seeded(m)
}

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// misfit is the first line that is too wide, or holds anything but text and colour.
func misfit(styled string, width int) string {
	for line := range strings.SplitSeq(colourCode.ReplaceAllString(styled, ""), "\n") {
		if ansi.StringWidth(strings.TrimRight(line, " ")) > width || strings.ContainsFunc(line, unicode.IsControl) {
			return line
		}
	}
	return ""
}

func TestAnyTextStaysText(t *testing.T) {
	pieces := []string{"\x1b[2J", "\x1b]0;t\a", "\r", "\u009b", "&#27;", "\xff", "\n", "\n\n", " ", "word", "|", "\n|", "- ", "```", "\n```\n", "`", "*", "[a](b)", "# ", "é", "\t",
		"> ", "> > > > > > > > > > > > ", "\n1. ", "<a>", "\n    ", "\n|-|\n", "&NewLine;", "<x:y>", "\\"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		for _, shown := range []string{Wrap(text, 30), Line(text, 30), Code(text, "bash", 30), Snippet(text, "sh", 30), JSON(text, 30), Prose(text, 30)} {
			if line := misfit(shown, 30); line != "" {
				t.Fatalf("%q came out with %q", text, line)
			}
		}
	})
}

func TestListsHangAndTablesKeepTheirWords(t *testing.T) {
	const markdown = "- Run it with the flag\n  `--dry-run` first.\n\n| Exit | Means |\n|---|---|\n| 2 | The call is `a\\|b` refused outright |\n"
	st.Equal(t, "the prose", ansi.Strip(Prose(markdown, 26)), `• Run it with the flag
  --dry-run first.

Exit  Means
──────────────────────────
2     The call is a|b
      refused outright`)
}

func TestProseLosesNoWords(t *testing.T) {
	t.Parallel()
	for markdown, want := range map[string]string{
		"Run it on <file>, at A &amp; B.":             "Run it on <file>, at A & B.",
		"<!-- one\ntwo -->":                           "<!-- one\ntwo -->",
		"See [the page](docs/a.md).":                  "See the page docs/a.md.",
		"See [matchers](topics#matchers).":            "See matchers (in the journal).",
		"3. Run:\n\n   ```sh\n   ls\n   ```\n4. Look": "3. Run:\n     ls\n4. Look",
		"> A quote that is too long for one line":     "│ A quote that is too long for one\n│ line",
		"- a\n  - b": "• a\n  • b",
	} {
		st.Equal(t, markdown, ansi.Strip(Prose(markdown, 36)), want)
	}
}

func TestAHookThatWasLeftRunningShowsNoExitStatus(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, claude.Agent{}, st.Files{".claude/settings.json": `{"hooks": {"PostToolUse": [{"hooks": [
		{"type": "command", "command": "echo '{\"continue\": false}'"},
		{"type": "command", "command": "sleep 600"},
		{"type": "command", "command": "sleep 601", "async": true}]}]}}`}, "steps: [{shell: ls}]")
	var heads []string
	for _, run := range trace.Steps[0].Runs() {
		_, facts, _ := strings.Cut(ansi.Strip(RunHead(run, 200)), " · ")
		heads = append(heads, strings.Split(facts, " · ")[0])
	}
	st.Equal(t, "the ends", strings.Join(heads, ", "), "exit 0, had not ended, had not ended")
}

func TestEveryJournalFitsANarrowPane(t *testing.T) {
	const width = 50 // beside a list, at 80 columns
	all, err := labs.Builtin().All()
	st.Must(t, err)
	sections := slices.Clone(labs.Topics().Sections)
	for _, lab := range all {
		sections = append(append(sections, labs.Section{Journal: lab.ID, ID: "briefing", Text: lab.Briefing}), lab.Journal.Sections...)
	}
	for _, section := range sections {
		if line := misfit(Prose(section.Markdown(), width), width); line != "" {
			t.Errorf("%s#%s has the line %q", section.Journal, section.ID, line)
		}
	}
}

func TestALongCommandBreaksBetweenWordsAndIsMarked(t *testing.T) {
	t.Parallel()
	st.Equal(t, "the block", ansi.Strip(Prose("```sh\ntr -d x < a > new && mv new script.sh\nls\n```", 36)),
		"  tr -d x < a > new && mv new\n  ↪ script.sh\n  ls")
}

func TestATabInACallShows(t *testing.T) {
	t.Parallel()
	st.Equal(t, "the call", callLine("Bash", "git\tpush", 40), "Bash git⇥push")
}

func TestHooksThatStopLoadingInASessionSayWhy(t *testing.T) {
	t.Parallel()
	const guard = `{"hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [{"type": "command", "command": "exit 2"}]}]}}`
	for want, command := range map[string]string{
		"disableAllHooks is true":            `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
		"Not loaded  .claude/settings.json:": "echo '{' > .claude/settings.json",
	} {
		trace := st.Play(t, claude.Agent{}, st.Files{".claude/settings.json": guard, "a": ""},
			"permission_mode: bypassPermissions\nsteps: [{shell: "+strconv.Quote(command)+"}, {read: a}, {read: a}]")
		st.Contains(t, "a later step", ansi.Strip(Why(trace, trace.Steps[2], 200)), want)
		st.Equal(t, "the times that the whole session says it", strings.Count(ansi.Strip(Trace(trace, false, 200)), want), 1)
	}
}

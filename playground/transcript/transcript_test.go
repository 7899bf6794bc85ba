package transcript

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

func call(id int, tool string, input *doc.Node) string {
	use := doc.Object("type", "tool_use", "id", fmt.Sprint("t", id), "name", tool, "input", input)
	return doc.Object("type", "assistant", "cwd", "/p", "message", doc.Object("content", doc.Array(use))).JSON() + "\n"
}

func imported(t *testing.T, lines string) (script sessions.Script, report Report) {
	t.Helper()
	var out strings.Builder
	report, err := Import(filepath.Join(st.Dir(t, st.Files{"day.jsonl": lines}), "day.jsonl"), Turns{}, &out)
	st.Must(t, err)
	st.Must(t, doc.Decode("the script", []byte(out.String()), &script))
	return script, report
}

func TestAnyTextComesBackAsItWas(t *testing.T) {
	t.Parallel()
	texts := []string{
		"true", "No", "null", "~", "1e3", ".5", "._1", ".inf", "...", "---", "a: b", "a #b", "- a", "a ", " a", "é…", "a\\b", `"'`,
		"\x1b[31m\x00\a", "\r\n\t", "\u2028\u0085\ufeff\U0001F600\U000E0001", "*a", "&a", "!a", "a\n\n  b\n", "<<", "=", "e",
	}
	var lines strings.Builder
	for i, text := range texts {
		lines.WriteString(call(i, "Other", doc.Object(text, text)))
	}
	script, _ := imported(t, lines.String())
	for i, text := range texts {
		st.Equal(t, "the input", script.Steps[i].Input.JSON(), doc.Object(text, text).JSON())
	}
}

func TestALineThatIsCutShortOrHugeLosesOnlyItself(t *testing.T) {
	t.Parallel()
	shell := func(id int, command string) string { return call(id, "Bash", doc.Object("command", command)) }
	cut := `{"parentUuid":null,"type":"user","mess`
	resumed := `{"parentUuid":null,` + shell(2, "two")[1:]
	huge := `{"type":"user","x":"` + strings.Repeat("x", maxLine+2<<20) + "\"}\n"
	script, report := imported(t, shell(1, "one")+cut+resumed+huge+shell(3, "three")+cut)
	st.Equal(t, "the commands", script.Steps[0].Shell+script.Steps[1].Shell+script.Steps[2].Shell, "onetwothree")
	st.Equal(t, "damaged lines", report.Damaged, 3)
}

// BenchmarkImport reads 100 MB, half of it writes, which the script keeps, and half results, which it does not.
func BenchmarkImport(b *testing.B) {
	path := filepath.Join(b.TempDir(), "day.jsonl")
	file, err := os.Create(path)
	st.Must(b, err)
	out, text := bufio.NewWriter(file), strings.Repeat("\tprint(\"a line of /p/code\")\n", 160)
	result := doc.Object("type", "user", "message", doc.Object("content", doc.Array(doc.Object("type", "tool_result", "content", text))))
	for id, size := 0, 0; size < 100e6; id++ {
		n, _ := out.WriteString(call(id, "Write", doc.Object("file_path", "/p/a.py", "content", text)) + result.JSON() + "\n")
		size += n
	}
	st.Must(b, out.Flush())
	st.Must(b, file.Close())
	for b.Loop() {
		_, err := Import(path, Turns{}, io.Discard)
		st.Must(b, err)
	}
}

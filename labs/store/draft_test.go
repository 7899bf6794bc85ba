package store_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hooklab/labs/store"

	st "hooklab/sessions/sessiontest"
)

func TestARewrittenFileKeepsItsModeOwnerAndLinks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	st.Sh(t, dir, `echo old and longer | tee alone > linked; chmod 750 alone; ln linked hard; ln -s alone soft
		[ "$(id -u)" != 0 ] || chown 65534:65533 alone`)
	const describe = `ls -ln alone | awk '{print $1, $3, $4}'`
	before := st.Sh(t, dir, describe)
	st.Must(t, store.WriteFile(filepath.Join(dir, "soft"), []byte("one ")))
	st.Must(t, store.WriteFile(filepath.Join(dir, "linked"), []byte("two ")))
	st.Equal(t, "mode and owner", st.Sh(t, dir, describe), before)
	found := strings.Fields(st.Sh(t, dir, "cat alone hard; ls -A"))
	st.Equal(t, "contents and files", strings.Join(found, " "), "one two alone hard linked soft")
}

func TestAnExportReplacesOnlyItsOwnKind(t *testing.T) {
	t.Parallel()
	export := store.Export{Name: "a table", Endings: []string{".csv"}, Opening: "a,b"}
	for name, c := range map[string]struct {
		old      string
		replaced bool
	}{
		"old.CSV": {"anything", true}, "earlier": {"\ufeffa,b\n1,2", true}, "empty": {"", true},
		"ana.hooklab": {"\x1f\x8b", false}, "tests.yaml": {"tests:", false},
	} {
		path := filepath.Join(t.TempDir(), name)
		st.Must(t, os.WriteFile(path, []byte(c.old), 0o600))
		st.Equal(t, name+" is refused as an input", export.Check(path, path) != nil, c.old != "")
		err := export.Write(path, func(w io.Writer) error { _, err := io.WriteString(w, "new"); return err })
		now, _ := os.ReadFile(path)
		st.Equal(t, name+" is written, or else left", [2]bool{err == nil, string(now) != c.old}, [2]bool{c.replaced, c.replaced})
	}
}

func TestAStoredFileOpensAsAnEditorSavesIt(t *testing.T) {
	t.Parallel()
	const text = "{\r\n\"format\": 1, \"folders\": {\"/é\": \"d\"}}"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	st.Must(t, err)
	for _, saved := range []string{"\ufeff" + text, wide} {
		home := t.TempDir()
		st.Must(t, os.WriteFile(filepath.Join(home, "consent.json"), []byte(saved), 0o600))
		st.Equal(t, "it is read", store.ConsentIn(home).Given("/é", "d"), true)
	}
}

func TestDamageIsPlacedOnItsLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"{\"format\": 1,\n\"folders\": {},\n}": "line 2: it has a trailing comma",
		"{\"format\": 1,\n\"folders\": 7\n}":   "line 2: this number is the wrong kind",
	} {
		home := t.TempDir()
		st.Must(t, os.WriteFile(filepath.Join(home, "consent.json"), []byte(text), 0o600))
		st.Contains(t, text, fmt.Sprint(store.ConsentIn(home).Give("/", "d")), want)
	}
}

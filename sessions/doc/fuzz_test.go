package doc_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { st.Seeded(m) }

// FuzzStrictJSON holds the strict dialect to the standard library's reading.
func FuzzStrictJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,null,true,"\u00e9\n"],"a":{}}`, `[1,]`, `{/**/}`, "\"\t\"", `01`, `"\ud800"`, "1 //"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := doc.ParseJSON([]byte(text), doc.Strict)
		if !utf8.ValidString(text) || err != nil && strings.Contains(err.Error(), "levels deep") {
			return
		}
		if (err == nil) != json.Valid([]byte(text)) {
			t.Fatalf("%q: got %v, but encoding/json disagrees", text, err)
		}
		var want, got any
		if json.Unmarshal([]byte(text), &want) == nil && (json.Unmarshal([]byte(n.JSON()), &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("%q was read as %s", text, n.JSON())
		}
	})
}

// FuzzParse wants valid JSON or an error with a line, from any text.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &x [1, {b: c}]\nd: *x\n<<: {e: f}", "- |\n  x\n- >-\n  y\n- 'z'", "? a\n: b", "// c\n{\"a\": 1,}", "a: &x\nb: *x", "---\n...\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := doc.Parse([]byte(text))
		if err != nil && doc.Locate(err).Line < 1 || err == nil && !json.Valid([]byte(n.JSON())) {
			t.Fatalf("%q: got %s and %v", text, n.JSON(), err)
		}
	})
}

func trees(text *rapid.Generator[string], depth int) *rapid.Generator[*doc.Node] {
	return rapid.Custom(func(t *rapid.T) *doc.Node {
		switch kind := rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "kind"); kind {
		case 0:
			return doc.Value(rapid.SampledFrom([]any{nil, true, false}).Draw(t, "word"))
		case 1:
			return doc.Value(rapid.Int().Draw(t, "number"))
		case 4:
			return doc.Array(rapid.SliceOfN(trees(text, depth-1), 0, 3).Draw(t, "items")...)
		case 5:
			n := doc.Object()
			for _, value := range rapid.SliceOfN(trees(text, depth-1), 0, 3).Draw(t, "values") {
				n = n.With(text.Draw(t, "key"), value)
			}
			return n
		}
		return doc.Value(text.Draw(t, "text"))
	})
}

func TestWrittenJSONReadsBack(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		want := trees(rapid.String(), 3).Draw(t, "tree")
		if got, err := doc.ParseJSON([]byte(want.Pretty()), doc.Strict); err != nil || got.JSON() != want.JSON() {
			t.Fatalf("%s came back as %s: %v", want.JSON(), got.JSON(), err)
		}
	})
}

func TestYAMLReadsFlowValuesAsJSONDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		want := trees(rapid.StringMatching(`[ -~é\n\t]{0,8}`), 3).Draw(t, "tree").JSON()
		if got, err := doc.Parse([]byte("value: " + want)); err != nil || got.Get("value").JSON() != want {
			t.Fatalf("%s came back as %s: %v", want, got.JSON(), err)
		}
	})
}

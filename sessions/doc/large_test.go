package doc_test

import (
	"strings"
	"testing"

	"hooklab/sessions/doc"

	st "hooklab/sessions/sessiontest"
)

func TestAHugeListIsKeptWholeInFewNodes(t *testing.T) {
	t.Parallel()
	text := `{"a":[` + strings.Repeat(`1,[2],`, doc.MaxSize/6) + `3],"decision":"block","b":["x"]}`
	n, err := doc.ParseJSON([]byte(text), doc.Strict)
	st.Must(t, err)
	st.Equal(t, "a key after it", n.Get("decision").Str(), "block")
	st.Equal(t, "it is written back whole", n.JSON() == text, true)
	st.Equal(t, "few nodes", len(n.Get("a").Items) < 200_000, true)
	_, err = doc.ParseJSON([]byte(strings.Replace(text, "3]", "3 4]", 1)), doc.Strict)
	st.Equal(t, "a mistake late in it is found", err != nil, true)
}

func TestOnlyRealTokensCountTowardsTheLimit(t *testing.T) {
	t.Parallel()
	items := strings.Repeat("  - a: b\n", 80_000)
	_, err := doc.Parse([]byte("list:\n" + items))
	if err == nil || !strings.Contains(err.Error(), "limit of 10000 items") {
		t.Errorf("a long list gave %v", err)
	}
	n, err := doc.Parse([]byte("text: |\n" + items))
	st.Must(t, err)
	st.Equal(t, "lines of text", strings.Count(n.Get("text").Str(), "\n"), 80_000)
}

func TestAScriptOfLongStepsIsWithinTheLimit(t *testing.T) {
	t.Parallel()
	n, err := doc.Parse([]byte("steps:\n" + strings.Repeat("  - {tool: T, input: {a: 1, b: 2, c: [3, 4, 5], d: 6}}\n", 10_000)))
	if err != nil || len(n.Get("steps").Items) != 10_000 {
		t.Errorf("got %v", err)
	}
}

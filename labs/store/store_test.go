package store_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"hooklab/labs/store"
	st "hooklab/sessions/sessiontest"
)

type counter struct {
	store.Header
	N int `json:"n"`
}

func increment(c *counter) { c.N++ }

func TestSavesAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "count.json")
	var saving sync.WaitGroup
	for range 20 {
		saving.Go(func() {
			if _, err := store.Update(path, 1, increment); err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	c, err := store.Load[counter](path, 1)
	st.Must(t, err)
	st.Equal(t, "the count", c.N, 20)
}

func TestADamagedOrNewerFileIsNeverOverwritten(t *testing.T) {
	for content, advice := range map[string]string{
		``: "move it aside", `{"format": 1, "n": `: "move it aside", `{"n": 1}`: "no format number",
		`{"format": 1, "n": "many"}`: "damaged", `{"format": 2, "n": "many"}`: "upgrade hooklab",
	} {
		path := filepath.Join(t.TempDir(), "count.json")
		st.Must(t, os.WriteFile(path, []byte(content), 0o644))
		if _, err := store.Update(path, 1, increment); err == nil {
			t.Errorf("%q was accepted", content)
		} else {
			st.Contains(t, "the error", err.Error(), advice)
		}
		after, _ := os.ReadFile(path)
		st.Equal(t, "the file", string(after), content)
	}
}

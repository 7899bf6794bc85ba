package grader_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

func TestWatchRunsAgainAfterEachChangeAndDropsStaleWork(t *testing.T) {
	t.Parallel()
	w, err := labs.Starter{Project: "p", History: []labs.Commit{{Change: labs.Change{Write: map[string]string{"a": ""}}}}}.Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)
	enough, runs := errors.New("enough"), 0
	err = grader.Watch(t.Context(), w.Root, func(ctx context.Context) error {
		if runs++; runs == 3 {
			return enough
		}
		st.Must(t, os.WriteFile(filepath.Join(w.Project(), "a"), []byte(strings.Repeat("x", runs)), 0o644))
		if runs == 1 {
			<-ctx.Done() // as slow work would
		}
		return nil
	})
	st.Equal(t, "the error", errors.Is(err, enough), true)
}

package shared

import (
	"context"

	"hooklab/grader/cohort/submission"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// SubmitKey packs every started lab into a file in the home, after asking for a name.
func (a *App) SubmitKey() ui.Key {
	return ui.Bind("u", "submit", "Pack your labs into one file, to hand in", func() {
		record, err := a.Home.Progress().Load()
		if a.Failed(err) {
			return
		}
		const about = "This writes one file with every lab that you have started. Nothing is sent anywhere.\n\nYour name, as the facilitator knows it:"
		a.Ask("Hand in your work", about, record.Name, 1, func(name string) {
			a.Read("Submission", func(ctx context.Context) (ui.Text, error) {
				receipt, err := submission.Write(ctx, a.Home, name, a.Home.Dir)
				return func(width int) string { return view.Receipt(receipt, width) }, err
			})
		})
	})
}

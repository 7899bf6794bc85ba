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
		const about = "This writes one file with every lab that you have started. Nothing is sent anywhere.\n\n" +
			"Your name, as the facilitator knows it:"
		pack := func(ctx context.Context, name string) (submission.Receipt, error) {
			return submission.Write(ctx, a.Home, name, a.Home.Dir)
		}
		q := ui.Question{Title: "Hand in your work", About: about, Text: record.Name}
		ui.AskSlow(a.Window, q, pack, func(receipt submission.Receipt) {
			a.Read("Submission", func(context.Context) (ui.Text, error) {
				return func(width int) string { return view.Receipt(receipt, width) }, nil
			})
		})
	})
}

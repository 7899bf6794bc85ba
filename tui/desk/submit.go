package desk

import (
	"context"

	"hooklab/grader/cohort/submission"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// SubmitKey packs every started lab into a file in the home, after asking for a name.
func (d *Desk) SubmitKey() ui.Key {
	return ui.Bind("u", "submit", "Pack your labs into one file, to hand in", func() {
		record, err := d.Home.Progress().Load()
		if d.Failed(err) {
			return
		}
		const about = "This writes one file with every lab that you have started. Nothing is sent anywhere.\n\nYour name, as the facilitator knows it:"
		d.Ask("Hand in your work", about, record.Name, 1, func(name string) {
			d.Read("Submission", func(ctx context.Context) (ui.Text, error) {
				receipt, err := submission.Write(ctx, d.Home, name, d.Home.Dir)
				return func(width int) string { return view.Receipt(receipt, width) }, err
			})
		})
	})
}

package view

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const columnGap = 2

// table draws styled cells as a grid if their words fit across, and otherwise a row at a time. The first row is its head.
func table(rows [][]string, width int) string {
	widths, fits := columnWidths(rows, width)
	var blocks []string
	for i, row := range rows {
		switch {
		case fits && i == 0:
			blocks = append(blocks, Paint(Muted, gridRow(row, widths)+"\n"+strings.Repeat("─", total(widths))))
		case fits:
			blocks = append(blocks, gridRow(row, widths))
		case i > 0:
			blocks = append(blocks, stackedRow(rows[0], row, width))
		}
	}
	return Lines(blocks...)
}

func total(widths []int) (sum int) {
	for _, width := range widths {
		sum += width + columnGap
	}
	return sum - columnGap
}

// columnWidths narrows the column with most to spare until the table fits. None gets narrower than its longest word.
func columnWidths(rows [][]string, width int) (widths []int, fits bool) {
	const readable = 12
	widths, least := make([]int, len(rows[0])), make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
			for word := range strings.FieldsSeq(ansi.Strip(cell)) {
				least[i] = max(least[i], ansi.StringWidth(word), min(widths[i], readable))
			}
		}
	}
	for total(widths) > width && total(least) <= width {
		roomiest := 0
		for i := range widths {
			if widths[i]-least[i] > widths[roomiest]-least[roomiest] {
				roomiest = i
			}
		}
		widths[roomiest]--
	}
	return widths, total(widths) <= width
}

func gridRow(row []string, widths []int) string {
	var lines []string
	left := 0
	for i, cell := range row {
		for n, part := range strings.Split(fold(cell, widths[i]), "\n") {
			if n == len(lines) {
				lines = append(lines, "")
			}
			lines[n] = Pad(lines[n], left) + part
		}
		left += widths[i] + columnGap
	}
	return strings.Join(lines, "\n")
}

func stackedRow(head, row []string, width int) string {
	lines := []string{Paint(Bold, fold(row[0], width))}
	for i := 1; i < len(row); i++ {
		lines = append(lines, Indent(fold(Muted.Render(ansi.Strip(head[i])+":")+" "+row[i], width-2), 2))
	}
	return Lines(lines...)
}

package doc

import (
	"regexp"
	"strconv"
	"strings"
)

// YAMLItem writes an object as an item of a YAML list, with a line for each key. The dash is its first line's start, such as "  - ".
func (n *Node) YAMLItem(dash string) string {
	var out strings.Builder
	n.writeYAML(&out, dash, strings.Repeat(" ", len(dash)))
	return out.String()
}

func (n *Node) writeYAML(out *strings.Builder, first, indent string) {
	for _, m := range n.Fields() {
		out.WriteString(first + yamlText(m.Key) + ":")
		first = indent
		switch items := m.Value.Elements(); {
		case len(m.Value.Fields()) > 0:
			out.WriteString("\n")
			m.Value.writeYAML(out, indent+"  ", indent+"  ")
		case len(items) > 0 && allObjects(items):
			out.WriteString("\n")
			for _, item := range items {
				item.writeYAML(out, indent+"  - ", indent+"    ")
			}
		case m.Value.Is(String):
			out.WriteString(" " + yamlText(m.Value.Text) + "\n")
		default:
			out.WriteString(" " + m.Value.JSON() + "\n")
		}
	}
}

func allObjects(items []*Node) bool {
	for _, item := range items {
		if len(item.Fields()) == 0 {
			return false
		}
	}
	return true
}

var (
	plainText = regexp.MustCompile(`^[\pL./_]([\pL\pN ./_=+…-]*[\pL\pN./_=+…-])?$`)
	notText   = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off|y|n|\.inf|\.nan|[._]+[-+\d].*|[._]+|\.\.\..*)$`)
)

// yamlText leaves out the quotes only where YAML would read the same text without them.
func yamlText(text string) string {
	if len(text) < 200 && plainText.MatchString(text) && !notText.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

package labs

import (
	"fmt"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
)

// ItemFiller returns a function that fills in {{item}} and {{item.key}} from one of a test's items, which may be nil.
func ItemFiller(item *doc.Node) func(string) string {
	var pairs []string
	if item != nil {
		pairs = []string{"{{item}}", item.Text}
	}
	for _, m := range item.Fields() {
		pairs = append(pairs, "{{item."+m.Key+"}}", m.Value.Text)
	}
	return strings.NewReplacer(pairs...).Replace
}

// placeholder finds what looks like one of hooklab's placeholders, however it is spaced or capitalised.
var placeholder = regexp.MustCompile(`(?i)\{\{\s*(items?|project|home)(?:\.([^{}\s]*))?\s*\}\}`)

// CheckPlaceholders refuses a test that would send a placeholder as it is, and so try nothing that was meant.
// Other programs' templates look the same, so in a file's content only an item of the test's own is checked.
func (t Test) CheckPlaceholders() error {
	tried := t.Node.Without("each")
	usesItem := strings.Contains(tried.JSON(), "{{item")
	var check func(n *doc.Node, key string) error
	check = func(n *doc.Node, key string) error {
		inCall := key == "shell" || key == "read" || key == "path"
		for _, found := range placeholder.FindAllStringSubmatch(n.Str(), -1) {
			ownItem := t.Node.Get("each") != nil && (strings.HasPrefix(found[0], "{{item") || !usesItem)
			if reason := t.unfilled(found[0], strings.ToLower(found[1]), found[2]); reason != "" && (inCall || ownItem) {
				return doc.Errorf(n.Line, "%s would not be filled in: %s", found[0], reason)
			}
		}
		for _, item := range n.Items {
			if err := check(item, key); err != nil {
				return err
			}
		}
		for _, m := range n.Members {
			if err := check(m.Value, m.Key); err != nil {
				return err
			}
		}
		return nil
	}
	return check(tried, "")
}

// unfilled says why a placeholder, as written, would not be filled in, or is "".
func (t Test) unfilled(written, name, key string) string {
	name = strings.TrimSuffix(name, "s")
	right := "{{" + strings.TrimSuffix(name+"."+key, ".") + "}}"
	switch {
	case name != "item" && key != "":
		return "" // another program's
	case written != right:
		return "write " + right
	case name != "item":
		return ""
	case len(t.Each) == 0:
		return `give the test a list of items under "each"`
	}
	for _, item := range t.Each {
		value := item
		if key != "" {
			value = item.Get(key)
		}
		if value == nil && key != "" {
			return fmt.Sprintf("the item %.60s has no key %q", item.JSON(), key)
		} else if value == nil || value.Is(doc.Map) || value.Is(doc.List) {
			return fmt.Sprintf("%.60s is not text; put it in quotes, or name one of its keys as in {{item.key}}", value.JSON())
		}
	}
	return ""
}

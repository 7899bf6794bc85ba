package doc

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	v1 "github.com/go-json-experiment/json/v1"
)

// Encode writes a result as indented JSON. An empty list is [], not null, so that scripts can loop over it.
func Encode(w io.Writer, result any) error {
	err := json.MarshalWrite(escaper{w}, result, v1.DefaultOptionsV1(), json.FormatNilSliceAsNull(false), json.FormatNilMapAsNull(false),
		jsontext.EscapeForHTML(false), jsontext.WithIndent("  "), jsontext.SpaceAfterColon(true))
	if err == nil {
		_, err = fmt.Fprintln(w)
	}
	return err
}

// highControls escapes the control characters that JSON allows as they are, and that a terminal may obey.
var highControls = func() *strings.Replacer {
	var pairs []string
	for control := rune(0x7f); control <= 0x9f; control++ {
		pairs = append(pairs, string(control), fmt.Sprintf(`\u%04x`, control))
	}
	return strings.NewReplacer(pairs...)
}()

// escaper applies highControls. The encoder writes whole tokens, so no character is split between two writes.
type escaper struct{ to io.Writer }

func (e escaper) Write(text []byte) (int, error) {
	_, err := io.WriteString(e.to, highControls.Replace(string(text)))
	return len(text), err
}

// Unmarshal reads JSON that another program wrote, which may hold half a character or repeat a key.
func Unmarshal(data []byte, target any) error {
	return json.Unmarshal(data, target, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

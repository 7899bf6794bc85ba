package doc

import (
	"fmt"
	"io"
	"regexp"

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

// highControls are the control characters that JSON allows as they are, and that a terminal may obey.
var highControls = regexp.MustCompile(`[\x{7f}-\x{9f}]`)

// escaper escapes them. The encoder writes whole tokens, so no character is split between two writes.
type escaper struct{ to io.Writer }

func (e escaper) Write(text []byte) (int, error) {
	_, err := e.to.Write(highControls.ReplaceAllFunc(text, func(character []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, []rune(string(character))[0])
	}))
	return len(text), err
}

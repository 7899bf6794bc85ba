package doc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest configuration or script file that is read.
const MaxSize = 4 << 20

// maxDepth leaves room for a script's 32 levels of branches, each a list in an object.
const maxDepth = 200

func tooDeep(line int) error {
	return Errorf(line, "it is nested more than %d levels deep; flatten it", maxDepth)
}

// ReadFile reads a file of at most MaxSize bytes.
func ReadFile(path string) ([]byte, error) {
	return readLimited(os.Open(path))
}

// ReadFS is ReadFile for a file system.
func ReadFS(files fs.FS, name string) ([]byte, error) {
	return readLimited(files.Open(name))
}

func readLimited(f fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxSize>>20)
	}
	return data, err
}

// Text decodes a file as editors save it: with a byte order mark, as UTF-16, or with CRLF.
func Text(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
}

// Parse reads one of hooklab's own files, which may be YAML or JSON with comments.
func Parse(data []byte) (*Node, error) {
	if len(data) > MaxSize {
		return nil, Errorf(0, "it is larger than the limit of %d MiB", MaxSize>>20)
	}
	text := Text(data)
	if !utf8.ValidString(text) {
		line := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) })
		return nil, Errorf(line+1, "it is not saved as UTF-8, so this line cannot be read; save it as UTF-8")
	}
	start := strings.TrimSpace(text)
	if !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") && !strings.HasPrefix(start, "/") {
		return parseYAML(text)
	}
	n, jsonErr := ParseJSON([]byte(text), Lenient)
	if jsonErr == nil {
		return n, nil
	}
	// Quoted keys mean JSON was meant, and YAML would misread its mistakes.
	if !strings.HasPrefix(strings.TrimLeft(start, "[{ \t\n"), `"`) && !strings.HasPrefix(start, "/") {
		if n, err := parseYAML(text); err == nil || Locate(err).Reason == tooLong {
			return n, err
		}
	}
	return nil, jsonErr
}

// Decode parses data and binds it to target. The name is for messages.
func Decode(name string, data []byte, target any) error {
	n, err := Parse(data)
	if err == nil {
		err = Bind(n, target)
	}
	return InFile(name, err)
}

// DecodeFile is Decode for a file on disk.
func DecodeFile(path string, target any) error {
	data, err := ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
	} else if err != nil {
		return InFile(path, err)
	}
	return Decode(path, data, target)
}

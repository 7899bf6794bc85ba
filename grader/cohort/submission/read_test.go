package submission_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hooklab/grader/cohort/submission"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestMain(m *testing.M) { sessiontest.Seeded(m) }

const manifest = `{"format": 1, "learner": "ID", "name": "Learner", "labs": [{"id": "a", "was": "/w"}]}`

func file(name string) *tar.Header {
	return &tar.Header{Name: "labs/a/" + name, Typeflag: tar.TypeReg, Mode: 0o644}
}

func folder(name string) *tar.Header {
	return &tar.Header{Name: "labs/a/" + name, Typeflag: tar.TypeDir}
}

func link(name, to string) *tar.Header {
	return &tar.Header{Name: "labs/a/" + name, Typeflag: tar.TypeSymlink, Linkname: to}
}

// tarOf writes no content, so an entry with a size must be the last.
func tarOf(manifest string, entries ...*tar.Header) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	_ = w.WriteHeader(&tar.Header{Name: "submission.json", Size: int64(len(manifest))})
	_, _ = w.Write([]byte(manifest))
	for _, entry := range entries {
		_ = w.WriteHeader(entry)
	}
	_ = w.Close()
	return b.Bytes()
}

func zipped(data []byte) []byte {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

func archive(entries ...*tar.Header) []byte { return zipped(tarOf(manifest, entries...)) }

func TestRefusals(t *testing.T) {
	t.Parallel()
	many := make([]*tar.Header, submission.MaxFiles+1)
	for i := range many {
		many[i] = file(fmt.Sprint(i))
	}
	with := func(old, replacement string) []byte {
		return zipped(tarOf(strings.Replace(manifest, old, replacement, 1)))
	}
	corrupt := archive()
	corrupt[len(corrupt)-6] ^= 1
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":          {nil, "not a hooklab submission"},
		"text":           {[]byte("Please find my work attached."), "not a hooklab submission"},
		"another gzip":   {zipped(bytes.Repeat([]byte("log\n"), 500)), "not a hooklab submission"},
		"newer":          {zipped(tarOf(`{"format": 2, "labs": 7}`)), "format 2, from a newer hooklab"},
		"bad checksum":   {corrupt, "damaged"},
		"no learner":     {with(`"ID"`, `""`), "no learner id"},
		"escape in name": {with(`"Learner"`, `"\u001b[2J"`), "one line"},
		"path as lab":    {with(`"a"`, `"../a"`), "makes no sense"},
		"climbing path":  {archive(file("../../../x")), "not in a folder of the submission"},
		"absolute path":  {archive(&tar.Header{Name: "/x"}), "not in a folder of the submission"},
		"unlisted lab":   {archive(&tar.Header{Name: "labs/b/x"}), "not in a folder of the submission"},
		"through a link": {archive(link("l", "."), file("l/x")), "not in a folder of the submission"},
		"absolute link":  {archive(link("l", "/x")), "leads out"},
		"climbing link":  {archive(folder("d"), link("d/l", "../..")), "leads out"},
		"chained links":  {archive(link("l", "."), link("m", "l/..")), "leads out"},
		"twice":          {archive(link("l", "x"), file("l")), "twice"},
		"hard link":      {archive(&tar.Header{Name: "labs/a/h", Typeflag: tar.TypeLink, Linkname: "x"}), "not a plain file"},
		"pipe":           {archive(&tar.Header{Name: "labs/a/p", Typeflag: tar.TypeFifo}), "not a plain file"},
		"long path":      {archive(file(strings.Repeat("x", 2000))), "limit of 1024 bytes"},
		"too large":      {archive(&tar.Header{Name: "labs/a/x", Size: submission.MaxSize + 1}), "limit of 256 MiB"},
		"too many":       {archive(many...), "limit of 50000 files"},
	} {
		if _, err := submission.Scan(bytes.NewReader(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestEveryTruncationIsNoticed(t *testing.T) {
	t.Parallel()
	whole := archive(folder("d"), file("d/x"))
	for n := 1; n < len(whole); n++ {
		if _, err := submission.Scan(bytes.NewReader(whole[:n])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%d of %d bytes: %v", n, len(whole), err)
		}
	}
}

// staysInside unpacks an archive, and fails if anything lands or leads outside its folder.
func staysInside(t interface{ Fatalf(string, ...any) }, data []byte) {
	outer, err := workspace.TempDir()
	defer workspace.RemoveAll(outer)
	dir := filepath.Join(outer, "1", "2")
	if err != nil || os.MkdirAll(dir, 0o755) != nil {
		t.Fatalf("no scratch folder: %v", err)
	}
	_, scanErr := submission.Scan(bytes.NewReader(data))
	if _, err := submission.Unpack(bytes.NewReader(data), "a", dir); scanErr != nil && err == nil {
		t.Fatalf("unpacked what Scan refuses: %v", scanErr)
	}
	_ = filepath.WalkDir(outer, func(path string, entry fs.DirEntry, _ error) error {
		info, _ := entry.Info()
		if path != outer && path != filepath.Dir(dir) && (!workspace.Contains(dir, path) || info != nil && info.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0) {
			t.Fatalf("%s is outside, leads outside, or is setuid", path)
		}
		return nil
	})
}

func TestNothingLeavesTheFolder(t *testing.T) {
	t.Parallel()
	paths := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"x", "y", "z", ".", "..", ""}), 1, 3), func(parts []string) string { return strings.Join(parts, "/") })
	entries := rapid.Custom(func(t *rapid.T) *tar.Header {
		name := rapid.OneOf(rapid.SampledFrom([]string{"y", "z", "x/y", "x/z"}), paths).Draw(t, "name")
		entry := rapid.SampledFrom([]*tar.Header{link(name, paths.Draw(t, "target")), file(name), folder(name)}).Draw(t, "entry")
		entry.Mode = rapid.Int64Range(0, 0o7777).Draw(t, "mode")
		return entry
	})
	rapid.Check(t, func(t *rapid.T) {
		staysInside(t, archive(append([]*tar.Header{folder("x")}, rapid.SliceOfN(entries, 1, 5).Draw(t, "entries")...)...))
	})
}

// The input is the tar, since gzip's checksum would stop nearly every mutation.
func FuzzUnpack(f *testing.F) {
	f.Add(tarOf(manifest, folder("d"), file("d/x"), link("d/l", "../y"), link("m", "d")))
	f.Add(tarOf(manifest, link("l", "."), link("m", "l/.."), file("m/"+strings.Repeat("x", 200))))
	f.Fuzz(func(t *testing.T, data []byte) {
		staysInside(t, data)
		staysInside(t, zipped(data))
	})
}

package textfile

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func asUTF16(s string, order binary.AppendByteOrder) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

func read(t *testing.T, content string, limit int) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, limit)
}

func TestEverySpellingGivesOneText(t *testing.T) {
	const clean = "incr\n\tvisit # it’s café\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, content := range map[string]string{
		"clean":           clean,
		"CRLF":            crlf,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"converted twice": strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"BOM":             "\ufeff" + clean,
		"DOS end mark":    crlf + "\x1a",
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"UTF-16LE":        asUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":        asUTF16("\ufeff"+crlf, binary.BigEndian),
	} {
		if got, err := read(t, content, len(clean)); got != clean || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestWhatIsNotTextIsNamed(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"\x89PNG\r\n\x1a\n\x00\x00", "binary"},
		{"PK\x03\x04" + strings.Repeat("x", 1000), "binary"},
		{strings.Repeat("\x00", 64), "binary"},
		{asUTF16("incr\n", binary.LittleEndian), "save it as UTF-8"},
		{`{\rtf1 incr}`, "rich text"},
		{strings.Repeat("x", 101), "too large: the limit is 100 bytes"},
		{asUTF16("\ufeff"+strings.Repeat("\r\n", 1000), binary.LittleEndian), "too large"},
		{strings.Repeat("\ufeff", 1000) + "incr", "too large"},
	} {
		if _, err := read(t, c.content, 100); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q: %v, want %s", c.content, err, c.want)
		}
	}
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "folder", filepath.Join(dir, "absent"): "missing"} {
		if _, err := Read(path, 100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", path, err, want)
		}
	}
}

func TestAnotherEncodingCostsOnlyItsOwnCharacters(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		got, err := read(t, mark+"incr # caf\xe9\r\nvisit\r\n", 100)
		if want := "incr # caf\ufffd\nvisit\n"; got != want || err != nil {
			t.Errorf("%q, %v; want %q", got, err, want)
		}
	}
}

package cmd

import (
	"fmt"
	"io"
	"log/slog"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func newLogger(w io.Writer, level, format string) (*slog.Logger, error) {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil {
		return nil, fmt.Errorf("log-level is %q, but must be debug, info, warn or error", level)
	}
	options := &slog.HandlerOptions{Level: least}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(printableJSON{w}, options)), nil
	}
	return nil, fmt.Errorf("log-format is %q, but must be text or json", format)
}

// printableJSON escapes what JSON lets through but a terminal would obey: DEL,
// C1 controls and bidirectional overrides. Each write must be whole records.
type printableJSON struct{ io.Writer }

func (w printableJSON) Write(records []byte) (int, error) {
	safe := make([]byte, 0, len(records))
	for _, r := range string(records) {
		if r == '\n' || unicode.IsPrint(r) {
			safe = utf8.AppendRune(safe, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	_, err := w.Writer.Write(safe)
	return len(records), err
}

package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/parlor-mud/parlor/mud/text"
)

// An Entry is a key of a TOML table, with the line that it is on.
type Entry struct {
	Key  string
	Line int
	// Value is a []Entry for a table, and a []any for an array. Otherwise it is a
	// string, an int64, a float64, a bool or a time.Time. A date or time that has no
	// zone is the string that it would be in quotes.
	Value any
}

// ParseTOML returns the top table of the file called name, whose text is
// content. Every table is in the order of the file. An error begins "NAME:LINE: ",
// and never quotes the value of a key that ends in "secret".
func ParseTOML(name, content string) ([]Entry, error) {
	// toml.Unmarshal gives no lines, and its search for repeated keys is quadratic.
	// So the library parses, and the tables are put together here.
	d := document{name: name, lineStarts: []int{0}}
	for line := range strings.Lines(content) {
		d.lineStarts = append(d.lineStarts, d.lineStarts[len(d.lineStarts)-1]+len(line))
	}
	top := newTable(1)
	section, understood := top, 0
	var parser unstable.Parser
	parser.Reset([]byte(content))
	for parser.NextExpression() {
		var err error
		statement := parser.Expression()
		if statement.Kind == unstable.KeyValue {
			err = d.assign(section, statement)
			understood = int(statement.Raw.Offset + statement.Raw.Length)
		} else {
			section, err = d.open(top, statement)
		}
		if err != nil {
			return nil, err
		}
	}
	if fault, failed := errors.AsType[*unstable.ParserError](parser.Error()); failed {
		offset := int(parser.Range(fault.Highlight).Offset)
		return nil, d.mistake(d.lineAt(offset), "%s", explainSyntax(content, understood, offset, fault.Message))
	}
	return top.entries(), parser.Error()
}

// A document is a file that is being parsed.
type document struct {
	name       string
	lineStarts []int // as offsets
}

func (d *document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return line
}

func (d *document) mistake(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", d.name, line, text.Clean(fmt.Sprintf(format, args...)))
}

// A node is a table, an array or a plain value.
type node struct {
	line    int
	fields  map[string]*node // of a table
	items   []*node          // of an array
	plain   any
	defined bool // by a header or an "=", and not only implied, as a is by a.b
	headed  bool // it is an array of [[tables]]
}

func newTable(line int) *node { return &node{line: line, fields: map[string]*node{}} }

func (n *node) value() any {
	switch {
	case n.fields != nil:
		return n.entries()
	case n.plain != nil:
		return n.plain
	}
	items := make([]any, len(n.items))
	for i, item := range n.items {
		items[i] = item.value()
	}
	return items
}

func (n *node) entries() []Entry {
	entries := make([]Entry, 0, len(n.fields))
	for key, field := range n.fields {
		entries = append(entries, Entry{key, field.line, field.value()})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Key, b.Key)) })
	return entries
}

// A slot is where a statement's key leads.
type slot struct {
	table *node
	key   string
	line  int
}

// follow makes the tables that a dotted key implies. Unlike strict TOML, it adds
// to a table however that was written, since the meaning is plain.
func (d *document) follow(table *node, statement *unstable.Node) (slot, error) {
	var at slot
	for parts := statement.Key(); parts.Next(); {
		part := parts.Node()
		at = slot{table, string(part.Data), d.lineAt(int(part.Raw.Offset))}
		if strings.ContainsRune(at.key, utf8.RuneError) {
			return at, d.notUTF8(at)
		}
		if parts.IsLast() {
			break
		}
		if table.fields[at.key] == nil {
			table.fields[at.key] = newTable(at.line)
		}
		table = table.fields[at.key]
		if table.headed {
			table = table.items[len(table.items)-1]
		}
		if table.fields == nil {
			return at, d.repeated(at)
		}
	}
	return at, nil
}

// open returns the table that a [header] or a [[header]] begins.
func (d *document) open(top *node, header *unstable.Node) (*node, error) {
	at, err := d.follow(top, header)
	if err != nil {
		return nil, err
	}
	isArray := header.Kind == unstable.ArrayTable
	table, earlier := newTable(at.line), at.table.fields[at.key]
	table.defined = true
	switch {
	case earlier == nil && isArray:
		at.table.fields[at.key] = &node{line: at.line, items: []*node{table}, defined: true, headed: true}
	case earlier == nil:
		at.table.fields[at.key] = table
	case isArray && earlier.headed:
		earlier.items = append(earlier.items, table)
	case isArray || earlier.defined:
		return nil, d.repeated(at)
	default:
		table.fields = earlier.fields
		at.table.fields[at.key] = table
	}
	return table, nil
}

// assign applies a "key = value" to a table.
func (d *document) assign(table *node, pair *unstable.Node) error {
	at, err := d.follow(table, pair)
	if err != nil {
		return err
	}
	if at.table.fields[at.key] != nil {
		return d.repeated(at)
	}
	at.table.fields[at.key], err = d.build(at, pair.Value())
	return err
}

// build makes the node for a value, or for part of one.
func (d *document) build(at slot, value *unstable.Node) (*node, error) {
	n := &node{line: at.line, defined: true}
	switch value.Kind {
	case unstable.InlineTable:
		n.fields = map[string]*node{}
		for pairs := value.Children(); pairs.Next(); {
			if err := d.assign(n, pairs.Node()); err != nil {
				return nil, err
			}
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			item, err := d.build(at, items.Node())
			if err != nil {
				return nil, err
			}
			n.items = append(n.items, item)
		}
	case unstable.String:
		s := string(value.Data)
		if strings.ContainsRune(s, utf8.RuneError) {
			return nil, d.notUTF8(at)
		}
		n.plain = s
	default:
		var valid bool
		n.plain, valid = Literal(string(value.Data))
		if !valid {
			return nil, d.mistake(at.line, `%s has a number or date that is not valid; if it is text, put it in "quotes"`, at.key)
		}
	}
	return n, nil
}

// Literal returns the [Entry] value of a number, boolean, date or time as TOML
// writes it, such as 1_000 or 2027-01-31 09:00Z, and false for anything else.
func Literal(written string) (value any, ok bool) {
	var pair struct{ Value any }
	if strings.ContainsAny(written, "#\n") || toml.Unmarshal([]byte("Value = "+written), &pair) != nil {
		return nil, false
	}
	switch pair.Value.(type) {
	case int64, float64, bool, time.Time:
		return pair.Value, true
	case toml.LocalDate, toml.LocalTime, toml.LocalDateTime:
		return written, true
	}
	return nil, false
}

func (d *document) repeated(at slot) error {
	return d.mistake(at.line, "%q is already defined, on line %d", at.key, at.table.fields[at.key].line)
}

// notUTF8 is a mistake because a secret or a path with a character lost would be another one.
func (d *document) notUTF8(at slot) error {
	return d.mistake(at.line, "%s has a character that is not UTF-8; save the file as UTF-8", at.key)
}

package lang

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/text"
)

// Errors that have no place in the source.
var (
	ErrEmpty   = errors.New("the program is empty")
	ErrTooLong = fmt.Errorf("the program is too long: the limit is %d KiB", MaxBytes>>10)
)

// Parse reads a program. Its error is [ErrEmpty], [ErrTooLong] or a [*SyntaxError].
func Parse(source string) (Program, error) {
	if len(source) > MaxBytes {
		return nil, ErrTooLong
	}
	p := parser{source: source}
	program, err := p.instructions(0)
	switch {
	case err != nil:
		return nil, err
	case p.at < len(source):
		return nil, p.errorAt(p.at, `expected an instruction, but found a "}" with no "{" to close.`)
	case len(program) == 0:
		return nil, ErrEmpty
	}
	return program, nil
}

// Locate returns the characters, from 0, of the instruction of a sound program that has an [Program.Index].
func Locate(source string, index int) (from, to int) {
	p := parser{source: source, read: func(start, end int) {
		if index == 0 {
			from, to = utf8.RuneCountInString(source[:start]), utf8.RuneCountInString(source[:end])
		}
		index--
	}}
	_, _ = p.instructions(0) // what it can read is enough
	return from, to
}

type parser struct {
	source string
	at     int // byte offset of the next token
	// read, if set, is told where each instruction is, without its block.
	read func(from, to int)
}

// instructions reads up to a closing brace or the end.
func (p *parser) instructions(depth int) (Program, error) {
	var first [8]Instruction // so that a short block is allocated once
	program := Program(first[:0])
	for p.skipSpace(); p.at < len(p.source) && p.source[p.at] != '}'; p.skipSpace() {
		var in Instruction
		var err error
		from := p.at
		in.Op, err = p.op()
		if err == nil && in.Op.HasNumber() {
			in.Number, err = p.number()
		}
		if p.read != nil {
			p.read(from, p.at)
		}
		if err == nil && in.Op.HasBlock() {
			in.Body, err = p.block(depth + 1)
		}
		if err != nil {
			return nil, err
		}
		program = append(program, in)
	}
	return append(Program(nil), program...), nil
}

func (p *parser) op() (Op, error) {
	switch {
	case p.take("post"):
		return p.oneOf(`"register" or "flare" after "post"`, "post ", PostRegister, PostFlare)
	case p.take("if"):
		return p.oneOf(`"alive", "dead" or "eq" after "if"`, "if ", IfAlive, IfDead, IfEq)
	}
	return p.oneOf("an instruction", "", Visit, Detonate, Incr, Decr, Set, Break, Repeat)
}

// oneOf reads the last keyword of one of ops, whose first is already read.
func (p *parser) oneOf(wanted, read string, ops ...Op) (Op, error) {
	for _, op := range ops {
		if p.take(op.String()[len(read):]) {
			return op, nil
		}
	}
	var keywords []string
	for _, op := range ops {
		keywords = append(keywords, op.String()[len(read):])
	}
	if read == "" {
		keywords = append(keywords, "post", "if")
	}
	return 0, p.expected(wanted, keywords...)
}

func (p *parser) number() (uint8, error) {
	p.skipSpace()
	start, n := p.at, 0
	for ; p.at < len(p.source) && isDigit(p.source[p.at]); p.at++ {
		n = min(n*10+int(p.source[p.at]-'0'), 256)
	}
	if p.at == start || n > 255 {
		p.at = start
		return 0, p.expected("a number from 0 to 255")
	}
	return uint8(n), nil
}

func (p *parser) block(depth int) (Program, error) {
	if !p.take("{") {
		return nil, p.expected(`"{"`)
	}
	open := p.at - 1
	if depth > MaxDepth {
		return nil, p.errorAt(open, fmt.Sprintf("blocks may nest only %d deep.", MaxDepth))
	}
	body, err := p.instructions(depth)
	if err == nil && !p.take("}") {
		err = p.errorAt(open, `expected a "}" to close this "{", but the program ended.`)
	}
	return body, err
}

// take reads a token if it comes next, in any letter case.
func (p *parser) take(token string) bool {
	p.skipSpace()
	end := p.at + len(token)
	if end > len(p.source) || !strings.EqualFold(p.source[p.at:end], token) {
		return false
	}
	p.at = end
	return true
}

func (p *parser) skipSpace() {
	if p.at < len(p.source) && p.source[p.at] == ' ' {
		p.at++
	}
	if p.at < len(p.source) && p.source[p.at] > ' ' && p.source[p.at] <= '~' {
		return
	}
	p.at = len(p.source) - len(strings.TrimLeftFunc(p.source[p.at:], text.IsSpace))
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

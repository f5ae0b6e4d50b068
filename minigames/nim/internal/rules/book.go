package rules

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Book holds perfect play for positions, by [Position.Key]. With each
// position it holds all that can follow it.
type Book map[string]Entry

// An Entry is what the search found for one position.
type Entry struct {
	// Length counts both sides' moves when the winner hurries and the loser delays.
	Length int
	// Reply is the key of the position to move to.
	Reply string
}

// Wins reports whether the player to move gets the last move.
func (e Entry) Wins() bool { return e.Length%2 == 1 }

// Par is how many moves the player to move makes.
func (e Entry) Par() int { return (e.Length + 1) / 2 }

// beats orders entries as the player to move likes them. Ties go by key, so
// that an entry does not depend on which level led the search to it.
func (e Entry) beats(other Entry) bool {
	switch {
	case e.Wins() != other.Wins():
		return e.Wins()
	case e.Length != other.Length:
		return e.Wins() == (e.Length < other.Length)
	default:
		return e.Reply < other.Reply
	}
}

// Learn searches every line of play from p, and adds what it finds to the book.
func (b Book) Learn(ctx context.Context, p Position) (Entry, error) {
	key := p.Key()
	best, known := b[key]
	if known || p.Empty() {
		return best, nil
	}
	if err := ctx.Err(); err != nil {
		return Entry{}, err
	}
	for i, move := range p.Moves() {
		next := p.After(move)
		rest, err := b.Learn(ctx, next)
		if err != nil {
			return Entry{}, err
		}
		if e := (Entry{rest.Length + 1, next.Key()}); i == 0 || e.beats(best) {
			best = e
		}
	}
	b[key] = best
	return best, nil
}

// Move looks up the best move in a position that is not empty.
func (b Book) Move(p Position) (Take, error) {
	reply := b[p.Key()].Reply
	for _, move := range p.Moves() {
		if p.After(move).Key() == reply {
			return move, nil
		}
	}
	return Take{}, fmt.Errorf("the book has no move for position %s", p.Key())
}

// String writes the book as sorted lines of position, length and reply.
func (b Book) String() string {
	var out strings.Builder
	for _, key := range slices.Sorted(maps.Keys(b)) {
		fmt.Fprintln(&out, key, b[key].Length, b[key].Reply)
	}
	return out.String()
}

// ParseBook reads what [Book.String] wrote.
func ParseBook(s string) (Book, error) {
	b := Book{}
	for line := range strings.Lines(s) {
		fields := strings.Fields(line)
		if len(fields) != 3 {
			return nil, fmt.Errorf("book line %q: want a position, a length and a reply", line)
		}
		length, err := strconv.Atoi(fields[1])
		if err != nil {
			return nil, fmt.Errorf("book line %q: %w", line, err)
		}
		b[fields[0]] = Entry{length, fields[2]}
	}
	return b, nil
}

package rules

import "fmt"

// A Shelf holds games that come and go while a server runs. The engine provides
// one, for mud.Need. It is safe for concurrent use.
type Shelf interface {
	// Put adds a game, or replaces the one with its id that was put before. It
	// refuses an id that belongs to a module or a command, and a [*Stranger].
	Put(Game) error
	// Remove takes a game away, and keeps its records.
	Remove(id string)
	// Keep hands the records under an id to the game with that title.
	Keep(id, title string) error
	// Clear deletes the records under an id for good, which leaves it free for the
	// game with that title. No game with the id may be on the shelf.
	Clear(id, title string) error
}

// A Stranger is a game whose id holds the records of a game with another title.
type Stranger struct{ ID, Title, OldTitle string }

func (s *Stranger) Error() string {
	return fmt.Sprintf("it is %s, but the records under the id %s are those of %s", s.Title, s.ID, s.OldTitle)
}

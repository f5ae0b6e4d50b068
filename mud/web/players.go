package web

import (
	"sync"

	"github.com/parlor-mud/parlor/mud"
)

// playerConns knows the browser through which each player is playing.
type playerConns struct {
	mu    sync.Mutex
	conns map[mud.Thing]*conn
}

func (p *playerConns) add(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns[c.player.Thing] = c
}

func (p *playerConns) remove(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conns[c.player.Thing] == c {
		delete(p.conns, c.player.Thing)
	}
}

// of returns the player's connection, or nil.
func (p *playerConns) of(player mud.Thing) *conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.conns[player]
}

func (p *playerConns) cardsChanged(e mud.CardsChanged) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.conns[e.Player]; c != nil {
		c.outdateCards()
	} else if e.Player == "" {
		for _, c := range p.conns {
			c.outdateCards()
		}
	}
}

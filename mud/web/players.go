package web

import (
	"sync"

	"github.com/parlor-mud/parlor/mud"
)

// playerConns knows the browser through which each player is playing.
type playerConns struct {
	mu    sync.Mutex
	conns map[mud.Thing]*conn
	// visits has every WebSocket, playing or not yet, with a channel that closes at its end.
	visits map[*conn]chan struct{}
}

// visit notes a WebSocket until leave is called.
func (p *playerConns) visit(c *conn) (leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	over := make(chan struct{})
	p.visits[c] = over
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.visits, c)
		close(over)
	}
}

// awaitEnd returns once the WebSockets of a login that has ended have ended too.
func (p *playerConns) awaitEnd(t token) {
	var ends []chan struct{}
	p.mu.Lock()
	for c, over := range p.visits {
		if c.token == t {
			ends = append(ends, over)
		}
	}
	p.mu.Unlock()
	for _, over := range ends {
		<-over
	}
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
		signal(c.staleWaits)
	} else if e.Player == "" {
		for _, c := range p.conns {
			c.outdateCards()
		}
	}
}

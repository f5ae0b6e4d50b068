package web

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// partingTime is how long a browser has to acknowledge a close. Hanging up at
	// once could reset the connection and lose the last words.
	partingTime = 500 * time.Millisecond
)

// The ways in which a connection ends, which tell the page what to do next;
// static/link.js has their twins.
const (
	endRestart   = websocket.StatusServiceRestart // connect again
	endClosed    = websocket.StatusNormalClosure  // wait for the player
	endOut       = websocket.StatusCode(4001)     // forget everything
	endElsewhere = websocket.StatusCode(4002)     // leave the other session alone
)

// play turns a request into a session, and returns when that is over.
func (d *door) play(w http.ResponseWriter, r *http.Request) {
	addr, ok := d.admit(w, r)
	if !ok {
		return
	}
	v, err := d.visitorOf(r)
	if err != nil {
		d.fail(w, r, err)
		return
	}
	player, login := v.player, v.login
	c := &conn{
		door: d, tcp: httpConnOf(r), addr: addr, player: player, site: d.siteOf(r),
		token: v.token, tab: r.URL.Query().Get("tab"), staleCards: make(chan struct{}, 1), staleWaits: make(chan struct{}, 1),
	}
	c.answering.Store(loggingIn)
	if v.token != "" {
		d.setCookie(w, r, v.token, v.token)
	}
	d.busy.Add(1)
	defer d.busy.Done()
	// The library's own check of Origin is skipped for the stricter one above.
	c.socket, err = websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	c.socket.SetReadLimit(-1) // read bounds what is kept
	defer d.players.visit(c)()
	// A login that ends from here on finds the visit, and this catches one that has just ended.
	if player.Thing == "" || c.loggedOut() || r.URL.Query().Has("yield") && c.playingElsewhere() {
		_ = c.Close()
		return
	}
	if err := d.logins.renew(c.token, login); err != nil && !errors.Is(err, errLoggedOut) {
		d.host.Log().Error("a login cannot be renewed", "player", player.Name, "error", err.Error())
	}

	ctx, stop := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop()
	watching.Go(func() { c.watch(ctx) })
	defer d.players.remove(c)
	c.tell(ctx, message{Kind: hello, Player: identify(player)})
	d.host.Server().ServeAs(c, player, login.New)
}

// loggedIn lets events find the connection, and catches up with any that came before.
func (d *door) loggedIn(e mud.LoggedIn) {
	if c, ours := e.Session.Conn().(*conn); ours {
		c.session.Store(e.Session)
		d.players.add(c)
		signal(c.staleWaits)
		if c.loggedOut() {
			c.dismiss()
		}
	}
}

func (c *conn) loggedOut() bool {
	_, _, err := c.door.logins.owner(c.token)
	return errors.Is(err, errLoggedOut)
}

// playingElsewhere reports whether the player has a session that is not this tab's.
func (c *conn) playingElsewhere() bool {
	s := c.door.host.Session(c.player.Name)
	if s == nil {
		return false
	}
	other, ours := s.Conn().(*conn)
	return !ours || other != c && (other.tab != c.tab || c.session.Load() != nil)
}

// dismiss ends a session whose login has ended.
func (c *conn) dismiss() { c.session.Load().Close(text.Linef("You are logged out.")) }

func (c *conn) Close() error {
	defer func() { _ = c.tcp.Close() }() // in case the handshake left it open
	if err := c.tcp.SetDeadline(time.Now().Add(partingTime)); err != nil {
		return c.socket.CloseNow()
	}
	return c.socket.Close(c.ending(), "")
}

func (c *conn) ending() websocket.StatusCode {
	switch {
	case c.loggedOut():
		return endOut
	case c.playingElsewhere():
		return endElsewhere
	case c.door.stopping():
		return endRestart
	}
	return endClosed
}

// outdateCards has the page told that its cards are stale: once, until it fetches them.
func (c *conn) outdateCards() {
	if !c.knowsStale.Swap(true) {
		signal(c.staleCards)
	}
}

func signal(pending chan<- struct{}) {
	select {
	case pending <- struct{}{}:
	default:
	}
}

// tell writes past the session's queue, and reports whether it could.
func (c *conn) tell(ctx context.Context, m message) bool {
	return c.socket.Write(ctx, websocket.MessageText, m.appendTo(nil)) == nil
}

// watch passes on changes to the cards and to what waits, and notices a dead link, until ctx is done.
func (c *conn) watch(ctx context.Context) {
	ticker := time.NewTicker(c.door.ping)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.staleCards:
			c.tell(ctx, message{Kind: newCards})
		case <-c.staleWaits:
			c.tell(ctx, message{Kind: newWaits, Waits: c.door.waits(c.player.Thing)})
		case <-ticker.C:
			if !c.alive(ctx) {
				_ = c.tcp.Close() // ReadLine then fails, which ends the session
				return
			}
		}
	}
}

// alive pings the browser. A script cannot see pings, so it gets a
// message too. The answer is noticed only during a read, so silence counts
// against the browser only if one read has waited all the while.
func (c *conn) alive(ctx context.Context) bool {
	if !c.tell(ctx, message{Kind: ping}) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, c.door.ping)
	defer cancel()
	before := c.reads.Load()
	return c.socket.Ping(ctx) == nil || before%2 == 0 || c.reads.Load() != before
}

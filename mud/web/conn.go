package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// partingTime is how long a browser has to acknowledge a close. Hanging up at
// once could reset the connection and lose the last words.
const partingTime = 500 * time.Millisecond

// A conn is a [mud.Conn] over a WebSocket. From the browser, a text message is
// one line and a binary message is a whole body.
type conn struct {
	door   *door
	visit  *visit
	socket *websocket.Conn
	addr   netip.Addr

	session    atomic.Pointer[mud.Session] // nil until login
	staleCards chan struct{}
	beginning  atomic.Bool // the running command begins a game

	wantsBody atomic.Bool // the last prompt asked for a body
	owesDot   atomic.Bool // a body has been read, but not yet ended
	// reads goes up as a read begins and as it ends, so it is odd during one.
	reads atomic.Uint64
}

// play turns a request into a session, and returns when that is over.
func (d *door) play(w http.ResponseWriter, r *http.Request) {
	if !d.origins.admits(r) {
		http.Error(w, "That page may not play here. The operator can add it to the setting browser.origins.", http.StatusForbidden)
		return
	}
	c := &conn{door: d, visit: r.Context().Value(visitKey{}).(*visit), staleCards: make(chan struct{}, 1)}
	var err error
	if c.addr, err = d.proxies.client(c.visit.peer, r.Header); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	d.busy.Add(1)
	defer d.busy.Done()
	// The library's own check of Origin is skipped for the stricter one above.
	if c.socket, err = websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err != nil {
		return // Accept has answered
	}
	c.socket.SetReadLimit(-1) // read bounds what is kept

	ctx, stop := context.WithCancel(context.Background())
	var tending sync.WaitGroup
	defer tending.Wait()
	defer stop()
	tending.Go(func() { c.tend(ctx) })
	d.host.Serve(c)
}

// ReadLine gives a body as a single line, line ends and all, and then the lone
// "." that ends it. So no line within it can end it early and let the rest run.
func (c *conn) ReadLine() (string, error) {
	c.visit.leaveGate() // the core reads only from connections that it has counted
	if c.owesDot.Swap(false) {
		return ".", nil
	}
	c.reads.Add(1)
	defer c.reads.Add(1)
	kind, reader, err := c.socket.Reader(context.Background())
	if err != nil {
		return "", err
	}
	if kind == websocket.MessageBinary && c.wantsBody.Swap(false) {
		body, err := read(reader, c.door.longestBody)
		word, rest := text.Cut(body)
		endsItself := rest == "" && (word == "." || strings.EqualFold(word, "cancel"))
		c.owesDot.Store(!endsItself)
		return body, err
	}
	line, err := read(reader, c.door.longestLine)
	c.beginning.Store(c.door.begins(line))
	return strings.ReplaceAll(strings.ReplaceAll(line, "\r", " "), "\n", " "), err
}

// read takes a whole message, but keeps no more than limit bytes of it.
func read(message io.Reader, limit int) (string, error) {
	kept, err := io.ReadAll(io.LimitReader(message, int64(limit)+1))
	if err != nil || len(kept) <= limit {
		return string(kept), err
	}
	if _, err := io.Copy(io.Discard, message); err != nil {
		return "", err
	}
	return "", mud.ErrLineTooLong
}

func (c *conn) Terminal() mud.Terminal { return browser() }

func (c *conn) Addr() netip.Addr { return c.addr }

func (c *conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	return docMessage(doc, terminal).appendTo(out)
}

func (c *conn) Write(drawn []byte, prompt mud.Prompt) error {
	begun := prompt.Kind == mud.PromptCommand && c.beginning.Swap(false)
	if begun || bytes.Contains(drawn, []byte(gameEnded)) {
		c.refreshCards()
	}
	if prompt.Kind != mud.PromptNone && !c.owesDot.Load() {
		c.wantsBody.Store(prompt.Kind == mud.PromptBody)
		drawn = promptMessage(prompt, c.reads.Load()/2).appendTo(drawn)
	}
	if len(drawn) == 0 {
		return nil
	}
	return c.socket.Write(context.Background(), websocket.MessageText, drawn)
}

func (c *conn) Close() error {
	defer func() { _ = c.visit.Close() }() // in case the handshake left it open
	if err := c.visit.SetDeadline(time.Now().Add(partingTime)); err != nil {
		return c.socket.CloseNow()
	}
	return c.socket.Close(websocket.StatusNormalClosure, "")
}

func (c *conn) refreshCards() {
	select {
	case c.staleCards <- struct{}{}:
	default:
	}
}

// tend keeps the cards fresh and notices a dead link, until ctx is done.
func (c *conn) tend(ctx context.Context) {
	ticker := time.NewTicker(c.door.ping)
	defer ticker.Stop()
	day := c.door.host.Now().YearDay()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.staleCards:
			if session := c.session.Load(); session != nil {
				c.door.sendCards(session)
			}
		case <-ticker.C:
			if !c.alive(ctx) {
				_ = c.visit.Close() // ReadLine then fails, which ends the session
				return
			}
			if today := c.door.host.Now().YearDay(); today != day {
				day = today
				c.refreshCards()
			}
		}
	}
}

// alive pings the browser. A script cannot see pings, so it gets an empty
// message too. The answer is noticed only during a read, so silence counts
// against the browser only if one read has waited all the while.
func (c *conn) alive(ctx context.Context) bool {
	if c.socket.Write(ctx, websocket.MessageText, message{}.appendTo(nil)) != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, c.door.ping)
	defer cancel()
	before := c.reads.Load()
	return c.socket.Ping(ctx) == nil || before%2 == 0 || c.reads.Load() != before
}

package mud

import (
	"reflect"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// heldBack is the most output that waits for a running command's prompt.
	heldBack = 16 << 10
	// partingTime is how long a closing client has to take its last lines.
	partingTime = time.Second
)

// An outbox is a session's bounded queue of drawn output. It has no goroutine
// or buffer while empty: a reply is written by the command's own goroutine, and
// other messages start one that packs all that is waiting into each write.
type outbox struct {
	mu       sync.Mutex
	waiting  *[]byte
	inFlight int           // bytes in the write under way
	since    time.Duration // when that write began
	prompt   Prompt
	dirty    bool // there is text or a prompt to write
	writing  bool
	closing  bool
	parting  *time.Timer
	hidden   chan struct{} // if set, is closed once the password prompt is written

	hangUp sync.Once
	closed chan struct{} // closed with the connection
}

var buffers = sync.Pool{New: func() any {
	b := make([]byte, 0, 512)
	return &b
}}

func recycle(buffer *[]byte) {
	if cap(*buffer) <= 4*heldBack {
		*buffer = (*buffer)[:0]
		buffers.Put(buffer)
	}
}

// Send tells the player something. It never blocks: a client that lets too much
// pile up is dropped. Inside an update, use [Tx.Send].
func (s *Session) Send(blocks ...text.Block) {
	drawn := buffers.Get().(*[]byte)
	*drawn = s.conn.Draw(*drawn, blocks, s.Terminal())
	s.queue(*drawn)
	recycle(drawn)
}

// Broadcast sends one message to many players. It is drawn once for each kind
// of terminal among them.
func Broadcast(to []*Session, blocks ...text.Block) {
	type viewer struct {
		door     reflect.Type
		terminal Terminal
	}
	var last viewer
	var drawn []byte
	forms := map[viewer][]byte{}
	for _, s := range to {
		if v := (viewer{s.door, s.Terminal()}); v != last {
			var known bool
			drawn, known = forms[v]
			if !known {
				drawn = s.conn.Draw(nil, ofKind(text.News, blocks, v.terminal), v.terminal)
				forms[v] = drawn
			}
			last = v
		}
		s.queue(drawn)
	}
}

// ofKind gives a message a kind, if its client has a use for one. An envelope of its own wins.
func ofKind(kind text.Kind, doc text.Doc, t Terminal) text.Doc {
	if !t.Stage {
		return doc
	}
	return append(text.Doc{text.Envelope{Kind: kind}}, doc...)
}

// Close sends some last words and ends the session. It does not wait.
func (s *Session) Close(blocks ...text.Block) {
	if len(blocks) > 0 {
		s.Send(ofKind(text.Parting, blocks, s.Terminal())...)
	}
	o := &s.out
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.closing, o.prompt = true, Prompt{}
		o.parting = time.AfterFunc(partingTime, s.hangUp)
		s.cancel()
		s.startWriter()
	}
}

func (s *Session) queue(drawn []byte) {
	o := &s.out
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing || len(drawn) == 0 {
		return
	}
	if o.waiting == nil {
		o.waiting = buffers.Get().(*[]byte)
	}
	if o.inFlight+len(*o.waiting) > s.server.limits.output {
		s.drop()
		return
	}
	*o.waiting, o.dirty = append(*o.waiting, drawn...), true
	if o.prompt.Kind != PromptNone || len(*o.waiting) > min(heldBack, s.server.limits.output/2) {
		s.startWriter()
	}
}

// showPrompt writes what is waiting and then the prompt, on this goroutine
// unless a writer is already at work.
func (s *Session) showPrompt(prompt Prompt) {
	o := &s.out
	o.mu.Lock()
	idle := !o.writing && !o.closing
	if !o.closing {
		o.prompt, o.dirty, o.writing = prompt, true, true
	}
	var hidden chan struct{}
	if !idle && prompt.Kind == PromptSecret {
		hidden = make(chan struct{})
		o.hidden = hidden
	}
	o.mu.Unlock()
	if idle {
		s.write(false)
	} else if hidden != nil { // or a password typed ahead could be read, and echoed, as a command
		select {
		case <-hidden:
		case <-s.ctx.Done():
		}
	}
}

// clearPrompt notes that a line has come, so output waits for the next prompt.
func (s *Session) clearPrompt() {
	s.out.mu.Lock()
	s.out.prompt = Prompt{}
	s.out.mu.Unlock()
}

// checkOutput drops a client that has stalled, and lets out what a slow command
// is holding back.
func (s *Session) checkOutput(now time.Duration) {
	o := &s.out
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.inFlight > 0 && now-o.since > s.server.limits.stall && !o.closing {
		s.drop()
	} else if o.dirty {
		s.startWriter()
	}
}

// startWriter needs the lock.
func (s *Session) startWriter() {
	if !s.out.writing {
		s.out.writing = true
		go s.write(true)
	}
}

// write is run by whoever set writing. The session's own goroutine writes once
// and hands over, so that a busy room cannot keep it from reading.
func (s *Session) write(untilEmpty bool) {
	o := &s.out
	o.mu.Lock()
	for first := true; o.dirty && (first || untilEmpty); first = false {
		buffer, prompt, hidden := o.waiting, o.prompt, o.hidden
		if buffer == nil {
			buffer = buffers.Get().(*[]byte)
		}
		o.waiting, o.dirty, o.hidden = nil, false, nil
		o.inFlight, o.since = len(*buffer)+len(prompt.Text), s.server.uptime()
		o.mu.Unlock()
		err := Catch(func() error { return s.conn.Write(*buffer, prompt) })
		recycle(buffer)
		if hidden != nil {
			close(hidden)
		}
		o.mu.Lock()
		o.inFlight = 0
		if err != nil {
			s.abandonOutput()
		}
	}
	o.writing = false
	finished := o.closing && !o.dirty
	if o.dirty {
		s.startWriter()
	}
	o.mu.Unlock()
	if finished {
		s.hangUp()
	}
}

// drop gives up on a client that does not read. It needs the lock.
func (s *Session) drop() {
	s.abandonOutput()
	s.server.dropped.Add(1)
	go func() {
		s.server.log.Warn("dropped a client that is not reading", "player", s.Player().Name, "addr", s.Addr())
		s.hangUp()
	}()
}

// abandonOutput needs the lock.
func (s *Session) abandonOutput() {
	s.out.closing, s.out.waiting, s.out.dirty = true, nil, false
	s.cancel()
}

func (s *Session) hangUp() {
	o := &s.out
	o.hangUp.Do(func() {
		o.mu.Lock()
		if o.parting != nil {
			o.parting.Stop()
		}
		o.mu.Unlock()
		_ = s.conn.Close() // nobody is left to tell
		close(o.closed)
	})
}

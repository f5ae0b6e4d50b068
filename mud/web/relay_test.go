package web_test

import (
	"net"
	"sync"
	"testing"
	"time"
)

// A relay is a link to a site that can be slow, stall and break.
type relay struct {
	addr string
	// flowing is held to stall whatever the server sends.
	flowing sync.RWMutex

	mu   sync.Mutex
	open []net.Conn
	down bool
}

func newRelay(t *testing.T, to string, delay time.Duration) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	r := &relay{addr: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		r.setDown(true)
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", to)
			if err != nil {
				near.Close()
				continue
			}
			r.mu.Lock()
			r.open = append(r.open, near, far)
			if r.down {
				near.Close()
			}
			r.mu.Unlock()
			go pipe(far, near, func() { time.Sleep(delay) })
			go pipe(near, far, func() {
				r.flowing.RLock()
				defer r.flowing.RUnlock()
			})
		}
	}()
	return r
}

func pipe(to, from net.Conn, wait func()) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		wait()
		if _, unsent := to.Write(buffer[:n]); err != nil || unsent != nil {
			return
		}
	}
}

// expectBreaks excuses the icons. The browser fetches them when it likes, after the
// page has loaded, so a break in the relay may catch them on their way.
func (b browser) expectBreaks(r *relay) {
	*b.excused = append(*b.excused, r.addr+"/static/lamp.svg", r.addr+"/static/icon-", r.addr+"/static/parlor.webmanifest")
}

// stalled runs action while nothing comes back.
func (r *relay) stalled(action func()) {
	r.flowing.Lock()
	defer r.flowing.Unlock()
	action()
}

// setDown breaks every connection, and says whether new ones break too.
func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = down
	for _, c := range r.open {
		c.Close()
	}
}

package telnet

import (
	"bytes"
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/persist"
)

// A tape is a connection that plays back reads and counts writes.
type tape struct {
	net.Conn
	reads   [][]byte
	writes  int
	written int
}

func (t *tape) RemoteAddr() net.Addr { return nil }

func (t *tape) Read(p []byte) (int, error) {
	if len(t.reads) == 0 {
		return 0, io.EOF
	}
	n := copy(p, t.reads[0])
	t.reads[0] = t.reads[0][n:]
	if len(t.reads[0]) == 0 {
		t.reads = t.reads[1:]
	}
	return n, nil
}

func (t *tape) Write(p []byte) (int, error) {
	t.writes, t.written = t.writes+1, t.written+len(p)
	return len(p), nil
}

// runDoor runs a server whose door has no listener yet.
func runDoor(t testing.TB) *door {
	db, err := persist.Open(filepath.Join(t.TempDir(), "parlor.db"))
	if err != nil {
		t.Fatal(err)
	}
	d := &door{lineLimit: 1024, subLimit: 64}
	server, err := mud.New(mud.Options{DB: db}, mud.Module{Name: "door", Setup: func(h *mud.Host) error {
		d.host, d.pacer = h, doorway.NewPacer(h, 1<<30)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	ctx := t.Context()
	running.Go(func() { server.Run(ctx) })
	t.Cleanup(func() {
		running.Wait()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

func TestAReplyIsOneWriteAndABodyLineIsNone(t *testing.T) {
	stream := &tape{reads: [][]byte{[]byte(strings.Repeat("incr\r\n", 100))}}
	c := newConn(runDoor(t), stream)
	drawn := []byte("Paste it now.\r\n")
	for range 100 {
		if err := c.Write(drawn, mud.Prompt{Kind: mud.PromptBody}); err != nil {
			t.Fatal(err)
		}
		if line, err := c.ReadLine(); line != "incr" || err != nil {
			t.Fatalf("read %q, %v", line, err)
		}
		drawn = nil
	}
	if stream.writes != 1 {
		t.Errorf("%d writes", stream.writes)
	}
}

func TestWritingDoesNotAllocate(t *testing.T) {
	c := newConn(runDoor(t), &tape{})
	drawn := []byte("Alice says, \"hello\"\r\n")
	// Under the race detector a pool drops a quarter of what it is given, which the average rounds away.
	if n := testing.AllocsPerRun(1000, func() {
		if c.Write(drawn, mud.Prompt{Kind: mud.PromptCommand, Text: "> "}) != nil || c.Terminal().Data {
			t.Error("the write failed")
		}
	}); n > 0 {
		t.Errorf("%v allocations a write", n)
	}
}

func TestTheLargeBufferIsHeldOnlyDuringAPaste(t *testing.T) {
	c := newConn(runDoor(t), &tape{reads: [][]byte{[]byte(strings.Repeat("x", 1000) + "\n"), []byte("look\n")}})
	for _, wantLarge := range []bool{true, false} {
		if _, err := c.ReadLine(); err != nil || (c.input.large != nil) != wantLarge {
			t.Fatalf("holding the large buffer is not %v (%v)", wantLarge, err)
		}
	}
}

// An exhausted listener fails at first, as if out of file descriptors.
type exhausted struct {
	net.Listener
	failures int
}

func (l *exhausted) Accept() (net.Conn, error) {
	l.failures--
	if l.failures >= 0 {
		return nil, &net.OpError{Op: "accept", Err: os.NewSyscallError("accept", syscall.EMFILE)}
	}
	return l.Listener.Accept()
}

func TestAcceptErrorsAreSurvived(t *testing.T) {
	d := runDoor(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var accepting sync.WaitGroup
	defer accepting.Wait()
	defer listener.Close()
	accepting.Go(func() { d.accept(context.Background(), &exhausted{listener, 3}, nil) })

	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	_ = client.SetDeadline(time.Now().Add(time.Minute)) // fails only if the write will
	if _, err := io.WriteString(client, "quit\n"); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(client); !bytes.Contains(got, []byte("Name: ")) {
		t.Errorf("got %q, %v", got, err)
	}
}

// FuzzConn holds for the whole door what FuzzDecoder holds for the codec, and
// that a client cannot make it say much more than it was told.
func FuzzConn(f *testing.F) {
	f.Add([]byte("lo\xff\xfa\x18\x00XTERM\xff\xf0ok\r\n\xff\xfd\x01\n\xff\xfe\x01\xff\xf4\xff\xfd\x06"), uint8(0))
	f.Add([]byte("\xff\xfb\x18\xff\xfa\x18\x00MTTS 335\xff\xf0\xff\xfd\x46\xff\xfd\xc9\xff\xfa\xc9Core.Ping\xff\xf0"), uint8(2))
	f.Add([]byte("\xff\xfd\x2a\xff\xfa\x2a\x03\xff\xf0\xff\xfa\x2a\x01[TTABLE]\x01;UTF-8\xff\xf0"+
		"\xff\xfa\x1f\x00\xff\xff\x00\x1e\xff\xf0"), uint8(4))
	d := runDoor(f)
	f.Fuzz(func(t *testing.T, in []byte, size uint8) {
		type heard struct {
			line     string
			err      error
			terminal mud.Terminal
		}
		play := func(size int) (all []heard) {
			stream := &tape{reads: slices.Collect(slices.Chunk(in, size))}
			c := newConn(d, stream)
			for i := 0; i == 0 || all[i-1].err != io.EOF; i++ { //nolint:errorlint // the tape's own error
				if err := c.Write(nil, mud.Prompt{Kind: mud.PromptKind(i%4 + 1)}); err != nil {
					t.Fatal(err)
				}
				line, err := c.ReadLine()
				all = append(all, heard{line, err, c.Terminal()})
			}
			if stream.written > 5*len(in)+512 {
				t.Fatalf("%d bytes were answered with %d", len(in), stream.written)
			}
			return all
		}
		if whole, split := play(len(in)+1), play(int(size)+1); !slices.Equal(whole, split) {
			t.Fatalf("in one read %v, but in reads of %d %v", whole, int(size)+1, split)
		}
	})
}

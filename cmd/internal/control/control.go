package control

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/persist"
)

const (
	largestRequest = 16 << 10
	requestTime    = 10 * time.Second
)

// ErrNoServer means that the request reached nobody.
var ErrNoServer = errors.New("no server answers")

// A Request is one chore. It travels as a line of JSON.
type Request struct {
	Verb     string
	Name     string
	Password []byte // bytes, since JSON would mend what is not UTF-8
}

// A reply is a line of JSON, followed by Size bytes of output.
type reply struct {
	Size    int64
	Error   string
	Damaged bool
}

// A damageError is a [persist.ErrDamaged] that has come through the socket.
type damageError struct{ error }

func (damageError) Unwrap() error { return persist.ErrDamaged }

// A Handler does a chore. Its output is passed on even if it then fails.
type Handler func(ctx context.Context, request Request, out io.Writer) error

// A Server is a bound socket.
type Server struct {
	path     string
	listener net.Listener
}

// Listen binds the socket of a database that this process has open.
func Listen(db string) (*Server, error) {
	path := Path(db)
	listener, err := listen(path)
	if err != nil {
		return nil, err
	}
	return &Server{path, listener}, nil
}

// Serve answers until ctx is done, and then removes the socket.
func (s *Server) Serve(ctx context.Context, handle Handler) {
	defer func() { _ = os.Remove(s.path) }()
	context.AfterFunc(ctx, func() { s.listener.Close() })
	var callers sync.WaitGroup
	defer callers.Wait()
	for ctx.Err() == nil {
		conn, err := s.listener.Accept()
		if err != nil {
			time.Sleep(10 * time.Millisecond) // out of descriptors, or closing
			continue
		}
		callers.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			s.answer(ctx, conn, handle)
		})
	}
}

// answer finishes the chore before it sends a byte, so that a slow caller never
// keeps a transaction open.
func (s *Server) answer(ctx context.Context, conn net.Conn, handle Handler) {
	var request Request
	_ = conn.SetReadDeadline(time.Now().Add(requestTime))
	if json.NewDecoder(io.LimitReader(conn, largestRequest)).Decode(&request) != nil {
		return
	}
	output := &spool{beside: s.path}
	defer output.discard()
	var header reply
	if err := handle(ctx, request, output); err != nil {
		header.Error, header.Damaged = err.Error(), errors.Is(err, persist.ErrDamaged)
	}
	header.Size = output.size
	if json.NewEncoder(conn).Encode(header) == nil {
		_, _ = io.Copy(conn, output.reader()) // the caller notices a short reply
	}
}

// Answers reports whether a running server holds a database.
func Answers(db string) bool {
	conn, err := dial(db)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// Call has the server that holds a database do a chore, and copies its output to out.
func Call(ctx context.Context, db string, request Request, out io.Writer) error {
	conn, err := dial(db)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoServer, err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	var header reply
	var line []byte
	in := bufio.NewReader(conn)
	err = json.NewEncoder(conn).Encode(request)
	if err == nil {
		line, err = in.ReadBytes('\n')
	}
	if err != nil || json.Unmarshal(line, &header) != nil {
		return errors.New("the server stopped before it answered")
	}
	if _, err := io.CopyN(out, in, header.Size); errors.Is(err, io.EOF) {
		return errors.New("the server stopped before it had sent everything")
	} else if err != nil {
		return err
	}
	if header.Damaged {
		return damageError{errors.New(header.Error)}
	} else if header.Error != "" {
		return errors.New(header.Error)
	}
	return nil
}

package mudtest

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// Password is the password of every account that [Server.Join] makes.
const Password = "correct horse"

// patience only keeps a broken test from hanging; nothing is timed by it.
const patience = time.Minute

// markersAnswer is the refusal that ends a reply, however it is coloured or wrapped.
var markersAnswer = regexp.MustCompile(`If you mean it, type\s\S*deleteaccount\S*\sin\sfull\.\n`)

// A Client is a telnet client that reports no terminal, so it gets plain ASCII
// at 80 columns until it uses "set". Its text has "\n" for line ends, keeps
// colour codes and leaves out telnet commands. Any failure ends the test.
type Client struct {
	t    testing.TB
	conn net.Conn
	in   *bufio.Reader
}

// Connect opens a connection and reads nothing.
func (s *Server) Connect() *Client {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.server.Addr("listen").String())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	return &Client{s.t, conn, bufio.NewReader(conn)}
}

// Join logs in, making the account if need be, and then does each of commands,
// such as "set color on".
func (s *Server) Join(name string, commands ...string) *Client {
	s.t.Helper()
	c := s.Connect()
	c.Expect("Name: ")
	c.Send(name)
	if strings.HasSuffix(c.Expect("assword: "), "New password: ") {
		c.Send(Password)
		c.Expect("Repeat password: ")
	}
	c.Send(Password)
	c.Expect("\n> ")
	for _, command := range commands {
		c.Do(command)
	}
	return c
}

// Send sends lines in one write, and reads nothing.
func (c *Client) Send(lines ...string) {
	c.t.Helper()
	_ = c.conn.SetWriteDeadline(time.Now().Add(patience)) // fails only if the write will
	if _, err := io.WriteString(c.conn, strings.Join(lines, "\r\n")+"\r\n"); err != nil {
		c.t.Fatalf("sending: %v", err)
	}
}

// Expect reads through the next occurrence of want, and returns all that it read.
func (c *Client) Expect(want string) string {
	c.t.Helper()
	got, err := c.read(func(so string) bool { return strings.HasSuffix(so, want) })
	if err != nil {
		c.t.Fatalf("waiting for %q: %v; got:\n%s", want, err, got)
	}
	return got
}

// Do sends a command, with the lines of its body if it has one, and returns all
// the text since the last read, without prompts. With no lines it only collects
// what has come from others. It finds the end of the reply by sending a command
// that is always refused, so it needs the prompt on and cannot give a password.
func (c *Client) Do(lines ...string) string {
	c.t.Helper()
	const marker = "deleteaccoun"
	c.Send(append(lines[:len(lines):len(lines)], marker)...)
	// Something from another player may come between the answer and its prompt.
	got, err := c.read(func(so string) bool { return strings.HasSuffix(so, "\n> ") && markersAnswer.MatchString(so) })
	if err != nil {
		c.t.Fatalf("waiting for the reply to %q: %v; got:\n%s", lines, err, got)
	}
	var reply strings.Builder
	for i, line := range strings.SplitAfter(markersAnswer.ReplaceAllString(strings.TrimSuffix(got, "> "), ""), "\n") {
		if (i > 0 || line != "\n") && line != "> \n" {
			reply.WriteString(strings.TrimPrefix(line, "> "))
		}
	}
	return reply.String()
}

// Want is [Client.Do] for a one-line command. It ends the test unless the reply
// holds each of wants, however it was wrapped.
func (c *Client) Want(command string, wants ...string) string {
	c.t.Helper()
	got := c.Do(command)
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			c.t.Fatalf("%q: want %q in:\n%s", command, want, got)
		}
	}
	return got
}

// Closed reads until the server closes the connection, and returns the text.
func (c *Client) Closed() string {
	c.t.Helper()
	got, err := c.read(func(string) bool { return false })
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.t.Fatalf("the connection stayed open; got:\n%s", got)
	}
	return got
}

// Close drops the connection, as a failing network would.
func (c *Client) Close() { c.conn.Close() }

func (c *Client) read(done func(so string) bool) (string, error) {
	const iac, will = 255, 251
	_ = c.conn.SetReadDeadline(time.Now().Add(patience)) // fails only if the read will
	var got strings.Builder
	for !done(got.String()) {
		b, err := c.in.ReadByte()
		if b == iac { // a client that answers nothing is sent no subnegotiation
			b, err = c.in.ReadByte()
			if b >= will {
				_, err = c.in.ReadByte()
			}
		} else if err == nil && b != '\r' {
			got.WriteByte(b)
		}
		if err != nil {
			return got.String(), err
		}
	}
	return got.String(), nil
}

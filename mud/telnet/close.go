package telnet

import (
	"errors"
	"net"
	"time"
)

const (
	// quietTime is the silence that shows a departing client to have no more to send.
	quietTime = 200 * time.Millisecond
	// lingerTime is the longest that a departing client is listened to.
	lingerTime = 2 * time.Second
	// lingerReads bounds the work of listening, which nothing paces.
	lingerReads = 256
)

// Close ends the output and stops all reading and writing. The socket itself is
// left to release.
func (c *conn) Close() error {
	c.meter.Stop()
	interrupted := c.stream.SetDeadline(time.Unix(1, 0))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if err := errors.Join(interrupted, c.writeErr); err != nil {
		return err
	}
	c.writeErr = c.stream.SetWriteDeadline(time.Now().Add(quietTime))
	if c.writeErr != nil {
		return c.writeErr
	}
	c.peer.reveal()
	if len(c.peer.commands) > 0 {
		_, c.writeErr = c.stream.Write(c.peer.commands)
	}
	if half, ok := c.stream.(interface{ CloseWrite() error }); ok && c.writeErr == nil {
		c.writeErr = half.CloseWrite()
	}
	return c.writeErr
}

// failed reports whether some output could not be sent.
func (c *conn) failed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.writeErr != nil
}

// release closes a socket. It first reads what the client is still sending:
// closing with input unread resets the connection, which can destroy the goodbye.
// If output has failed, a reset is wanted, since it frees the kernel's queue.
func release(socket net.Conn, failed bool) {
	defer socket.Close()
	if tcp, ok := socket.(*net.TCPConn); ok && failed {
		_ = tcp.SetLinger(0) // if this fails, the socket is gone already
		return
	}
	buffer := largeBuffers.Get().(*largeBuffer)
	defer largeBuffers.Put(buffer)
	for reads, until := 0, time.Now().Add(lingerTime); reads < lingerReads && time.Now().Before(until); reads++ {
		if socket.SetReadDeadline(time.Now().Add(quietTime)) != nil {
			return
		}
		if _, err := socket.Read(buffer[:]); err != nil {
			return
		}
	}
}

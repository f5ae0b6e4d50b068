//go:build unix

package control

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func database(t *testing.T) string {
	t.Helper()
	db := filepath.Join(t.TempDir(), "parlor.db")
	if err := os.WriteFile(db, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return db
}

func serve(t *testing.T, db string, handle Handler) {
	t.Helper()
	server, err := Listen(db)
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { server.Serve(t.Context(), handle) })
	t.Cleanup(serving.Wait)
}

func TestOutputArrivesWholeEvenWithAnError(t *testing.T) {
	db, chunk := database(t), strings.Repeat("0123456789", 1000)
	t.Setenv("TMPDIR", filepath.Join(db, "unusable"))
	serve(t, db, func(_ context.Context, request Request, out io.Writer) error {
		for range 20 {
			if _, err := io.WriteString(out, chunk); err != nil {
				return err
			}
		}
		return errors.New(request.Name + "\nand more")
	})
	var got bytes.Buffer
	err := Call(t.Context(), db, Request{Name: "damage"}, &got)
	if got.String() != strings.Repeat(chunk, 20) || err == nil || err.Error() != "damage\nand more" {
		t.Errorf("got %d bytes and %v", got.Len(), err)
	}
}

func TestAFileInTheSocketsPlaceIsKept(t *testing.T) {
	db := database(t)
	if err := os.WriteFile(Path(db), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Listen(db)
	if kept, _ := os.ReadFile(Path(db)); err == nil || string(kept) != "mine" {
		t.Errorf("Listen gave %v and left %q", err, kept)
	}
}

func TestAnotherUsersSocketIsNotCalled(t *testing.T) {
	db := database(t)
	serve(t, db, func(context.Context, Request, io.Writer) error { return nil })
	if err := os.Lchown(Path(db), os.Geteuid()+1, -1); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	if err := Call(t.Context(), db, Request{}, io.Discard); !errors.Is(err, ErrNoServer) {
		t.Errorf("got %v", err)
	}
}

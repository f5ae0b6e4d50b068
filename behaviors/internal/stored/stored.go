// Package stored has the ways of reading the database that several of the world's jobs share.
package stored

import (
	"errors"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// All reads a collection. It logs and passes over what is damaged, which must not close the whole world.
func All[V any](h *mud.Host, c mud.Collection[V]) map[string]V {
	all := map[string]V{}
	err := h.View(func(tx *mud.Tx) error {
		keys, failure := c.Keys(tx, "", 0)
		for _, key := range keys {
			value, found, err := c.Get(tx, key)
			failure = errors.Join(failure, err)
			if found {
				all[key] = value
			}
		}
		return failure
	})
	if err != nil {
		h.Log().Error("damaged data; run parlor check", "error", err.Error())
	}
	return all
}

// IsRefusal tells a "no" from a failure.
func IsRefusal(err error) bool {
	_, is := errors.AsType[text.Refusal](err)
	return is
}

// LogFailure is for work that no player is waiting on.
func LogFailure(h *mud.Host, err error) {
	if err != nil {
		h.Log().Error("saving failed", "error", err.Error())
	}
}

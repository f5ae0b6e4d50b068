package dropin

import "github.com/parlor-mud/parlor/minigames/dropin/internal/script"

// Stock is for package scripts, which gets it with mud.Need. It takes the games that come
// with Parlor as scripts. An operator's file with the same id plays in place of one.
type Stock struct{ folder *folder }

// Add installs a script, with a poster for its card. It starts no sandbox until someone plays.
func (s Stock) Add(name, source, poster string) error {
	f := s.folder
	introduction, err := script.Introduce(source, name)
	if err != nil {
		return err
	}
	v, err := f.loader.open(f.life, name, content{code: []byte(source)}, introduction)
	if err != nil {
		return err
	}
	v.poster = poster
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stock[v.id] = v
	if f.holderOf(v.id) == nil {
		f.vacate(v.id)
	}
	return nil
}

// vacate gives an id that no file has to its stock script, or else takes it off the shelf.
// It needs the folder's lock.
func (f *folder) vacate(id string) {
	if v := f.stock[id]; v != nil {
		err := f.shelve(v)
		if err == nil {
			return
		}
		f.log.Warn("a stock game is left out", "game", id, "error", err.Error())
	}
	f.shelf.Remove(id)
}

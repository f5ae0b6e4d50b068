package markup

import "github.com/parlor-mud/parlor/mud/text"

func (p *pen) drawing(d text.Drawing) { p.picture(d.Picture) }

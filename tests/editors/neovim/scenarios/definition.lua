-- go to definition lands in SKILL.md
local user = require('user')

user.open('stories/renew.md')
user.press('G$<C-]>')
user.sees(user.file, '.claude/skills/mail-sender/SKILL.md')

-- The tokens of grammars/specls.tmLanguage.json, on Neovim's stock Markdown parser.
-- That parser has no node for a word, so queries say where prose is and patterns find the words.

local M = {}

---@alias specls.Kind 'id'|'tag'|'label'|'skill'|'step'|'modal'

---@class specls.Match
---@field kind specls.Kind
---@field from integer The first byte.
---@field to integer The byte after the last.

---@class specls.Token: specls.Match
---@field row integer From 0.

local LABELS = table.concat({
  'acceptance%( criteria| scenarios)?',
  'success criteria',
  'definition of done',
  'akzeptanzkriterien',
  'abnahmekriterien',
  '验收标准',
  '受け入れ基準',
  'relevante? skills',
  '相关技能',
  '関連スキル',
  'scenario',
  '场景',
}, '|')

-- Vim has no class for the letters of all scripts: these are Latin, Greek, Cyrillic, kana and Han.
local NOT_LETTER = [=[[^a-zA-Z\u00c0-\u052f\u3040-\u9fff]]=]
local LIST_ITEM = [=[^\s*%([-*+]|\d{1,3}[.)]) %(\[[ xX]\] )?]=]

---@param words string
---@return string
local function whole(words)
  return [[%([A-Za-z0-9_-])@1<!%(]] .. words .. [[)%([A-Za-z0-9_-])@!]]
end

---In very magic syntax. Where two overlap, the earlier one wins.
---@type [specls.Kind, string][]
local PATTERNS = {
  { 'label', '^' .. NOT_LETTER .. [[{,24}\zs%(]] .. LABELS .. [[)\ze[*_]*\s*%([:：(（]|$)]] },
  {
    'tag',
    [[%(%(✅ ?)?\w@1<!SPEC Complete|✅ ?%(Implemented|Fixed)|<Implemented%( \(commit)@=)\w@!%( \([^()]{1,60}\))?]],
  },
  { 'skill', [[%([A-Za-z0-9_./~:-])@1<![A-Za-z0-9.~][A-Za-z0-9_./~-]*/SKILL\.md\w@!]] },
  {
    'id',
    [[%([A-Za-z0-9]|[a-z][-_])@2<!]]
      .. [[%(%(REQ|N?FR|ARCH|DATA|API|ADR|AC|US|SC)%([-‑]%(%(REQ|N?FR)[-‑])@![A-Za-z0-9]+){,4}[-‑]\u?|REQ ?|N?FR)]]
      .. [[\d+%(\.\d+)*[a-w]?%([A-Za-z0-9])@!]],
  },
  { 'step', whole('GIVEN|WHEN|THEN') },
  { 'step', [[\*\*\zs%(Given|When|Then|And|But|AND|BUT|IF|WHILE|WHERE)\ze:?\*\*]] },
  { 'step', LIST_ITEM .. [[\zs%(Given|When|Then)\ze ]] },
  { 'step', [[ \zs[WwTt]hen%(]] .. LIST_ITEM .. [[Given .*)@300<=\ze ]] },
  { 'modal', whole('%(SHALL|MUST|SHOULD)%( NOT)?') },
}

---@param root vim.treesitter.LanguageTree
---@param buffer integer
---@param top integer
---@param bottom integer
---@return table<string, TSNode[]> nodes By capture name.
local function captures(root, buffer, top, bottom)
  local nodes = { prose = {}, verbatim = {} }
  -- Deeper trees are the contents of code fences.
  for _, language in ipairs({ root, root:children().markdown_inline }) do
    local query = assert(vim.treesitter.query.get(language:lang(), 'specls'))
    for _, tree in pairs(language:trees()) do
      for id, node in query:iter_captures(tree:root(), buffer, top, bottom + 1) do
        table.insert(nodes[query.captures[id]], node)
      end
    end
  end
  return nodes
end

---@param nodes TSNode[]
---@param token specls.Token
---@return boolean
local function is_inside(nodes, token)
  return vim.iter(nodes):any(function(node)
    return vim.treesitter.is_in_node_range(node, token.row, token.from)
  end)
end

---The lines of the last call. A keystroke changes one of them, so the others are not matched again.
---@type table<string, specls.Match[]>
local known = {}

---@param line string
---@return specls.Match[]
local function match_line(line)
  local matches = {} ---@type specls.Match[]
  for _, pattern in ipairs(PATTERNS) do
    local kind = pattern[1]
    -- With `\c` instead, Vim would fold every character of NOT_LETTER's ranges at each step.
    local text = kind == 'label' and line:lower() or line
    local all = vim.fn.matchstrlist({ text }, [[\v\C]] .. pattern[2]) --[[@as { byteidx: integer, text: string }[] ]]
    for _, found in ipairs(all) do
      local from, to = found.byteidx, found.byteidx + #found.text
      local overlaps = vim.iter(matches):any(function(other)
        return other.from < to and from < other.to
      end)
      if not overlaps then
        table.insert(matches, { kind = kind, from = from, to = to })
      end
    end
  end
  return matches
end

---@param buffer integer
---@param top integer
---@param bottom integer
---@return specls.Token[]
local function candidates(buffer, top, bottom)
  local tokens, before, limit = {}, known, vim.bo[buffer].synmaxcol
  known = {}
  for offset, line in ipairs(vim.api.nvim_buf_get_lines(buffer, top, bottom + 1, false)) do
    -- A string with a NUL byte is no string to Vim's functions.
    if (limit == 0 or #line <= limit) and not line:find('\0', 1, true) then
      known[line] = before[line] or match_line(line)
      for _, match in ipairs(known[line]) do
        table.insert(tokens, vim.tbl_extend('error', match, { row = top + offset - 1 }))
      end
    end
  end
  return tokens
end

---A large buffer is parsed in the background, so `on_tokens` may be called later.
---@param buffer integer
---@param top integer The first row, from 0.
---@param bottom integer The last row.
---@param on_tokens fun(tokens: specls.Token[])
function M.find_tokens(buffer, top, bottom, on_tokens)
  local parser = vim.treesitter.get_parser(buffer, 'markdown')
  if not parser then
    return
  end
  parser:parse({ top, bottom + 1 }, function(err)
    if err or not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    local nodes = captures(parser, buffer, top, bottom)
    on_tokens(vim.tbl_filter(function(token)
      return is_inside(nodes.prose, token) and not is_inside(nodes.verbatim, token)
    end, candidates(buffer, top, bottom)))
  end)
end

return M

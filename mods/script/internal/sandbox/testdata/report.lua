-- Runs a program, and gives as text all that it passed to out, returned or raised.
local type, next, tostring, select, pcall, format, concat, sort =
  type, next, tostring, select, pcall, string.format, table.concat, table.sort

local function show(value, depth)
  local kind = type(value)
  if kind == "string" then return format("%q", value) end
  if kind == "number" then return format("%.17g", value) end
  if kind == "function" or kind == "table" and depth == 2 then return kind end
  if kind ~= "table" then return tostring(value) end
  local fields = {}
  for k, v in next, value do fields[#fields + 1] = show(k, 2) .. "=" .. show(v, depth + 1) end
  sort(fields)
  return "{" .. concat(fields, ",") .. "}"
end

return function(program)
  local lines = {}
  local function out(...)
    local values = {...}
    for i = 1, select("#", ...) do values[i] = show(values[i], 0) end
    if #lines < 200 then lines[#lines + 1] = concat(values, " "):sub(1, 300) end
    return ...
  end
  local env = setmetatable({out = out}, {__index = _G})
  out(pcall(setfenv(program, env)))
  return concat(lines, "\n")
end

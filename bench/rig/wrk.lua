function init(args)
  local requests = {}
  for number = 1, math.max(1, tonumber(args[1])) do
    requests[number] = wrk.format("GET", (wrk.path:gsub("NUMBER", number - 1)))
  end
  -- A prime step visits every record, in an order unlike the one they were stored in.
  local at = os.time()
  request = function()
    at = (at + 7919) % #requests
    return requests[at + 1]
  end
end

function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do errors = errors + count end
  print(string.format('{"requests":%d,"bytes":%d,"errors":%d,"microseconds":%d,"p99":%d}',
    summary.requests, summary.bytes, errors, summary.duration, latency:percentile(99)))
end

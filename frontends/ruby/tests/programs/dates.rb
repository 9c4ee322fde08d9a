def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

require "date"

leap = Date.new(2024, 2, 29)
p leap, leap + 1, (leap >> 12).to_s, leap - Date.parse("2023-12-25"), leap.strftime("%A %-d %B"), leap.yday, Date.new(2023, -1, -1).to_s
p (leap..leap + 2).map(&:day), [leap, leap.prev_month].min.to_s, { leap => 1 }[Date.new(2024, 2, 29)], Date::MONTHNAMES[2]
try { Date.new(2023, 2, 29) }

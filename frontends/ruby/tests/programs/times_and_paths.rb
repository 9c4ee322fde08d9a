moment = Time.utc(2024, 2, 29, 13, 5, 9)
p moment, moment + 86_400.5, moment.yday, moment.wday, moment - Time.utc(2024), moment.strftime("%a %-d %b %Y, %I:%M %p"), Time.now.class
p Process.clock_gettime(Process::CLOCK_MONOTONIC).class
p File.basename("/a/b.rb", ".*"), File.dirname("/a/b.rb"), File.dirname("b"), File.extname("a.tar.gz"), File.join("a/", "/b"), File.expand_path("../c", "/a/b")

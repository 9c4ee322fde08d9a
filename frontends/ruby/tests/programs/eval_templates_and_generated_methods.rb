class Template
  def initialize(src)
    code = +"_o = +''\n"
    src.split(/(<%=?.*?%>)/m).each do |part|
      code << case part
              when /\A<%=(.*)%>\z/m then "_o << (#$1).to_s\n"
              when /\A<%(.*)%>\z/m then "#$1\n"
              else "_o << #{part.dump}\n"
              end
    end
    @code = code << "_o"
  end
  def result(b) = eval(@code, b, "(template)")
end
class Page
  TITLE = "T"
  @@n = 3
  def initialize = @items = %w[a b]
  def get_binding(extra = 1) = binding
end
puts Template.new("<%= TITLE %> <% @items.each_with_index do |x, i| %><%= i %>:<%= x %> <% end %><%= extra + @@n %>").result(Page.new.get_binding)
b = binding
b.local_variable_set(:zz, 1); p b.local_variable_defined?(:zz), defined?(zz), b.eval("zz"), b.source_location
b2 = b.dup; b2.local_variable_set(:yy, 2); p b.local_variables, b2.local_variables
p TOPLEVEL_BINDING.local_variables, TOPLEVEL_BINDING.receiver, eval("self"), eval("__FILE__"), eval("__method__")
class Foo
  %w[a b].each_with_index do |n, i|
    class_eval <<-RUBY, __FILE__, __LINE__ + 1
      def #{n}(*args, &block)   # def a
        [#{i}, __LINE__, args, block&.call]
      end
    RUBY
  end
  eval "def c = :c"
  private
  eval "def d = :d"
  def e = eval("return 5; 6")
  def s = eval("defined?(super)")
end
p Foo.new.b(1) { 2 }, Foo.new.c, Foo.private_instance_methods(false).sort, Foo.new.send(:e), Foo.new.send(:s)
def counter; n = 0; [-> { n += 1 }, -> { n }]; end
inc, get = counter; inc.(); eval("n = 10", inc.binding); p get.()
begin; eval("def x(", nil, "f.rb", 3); rescue SyntaxError => e; p e.class; end
begin; eval("raise 'x'", nil, "f.rb", 3); rescue => e; p e.backtrace; end
def send_binding(q) = send(:binding)
p send_binding(4).local_variable_get(:q)
x = 1; 1.times { |;y| eval("y = 2; x = 3"); p [x, y, binding.local_variables] }
fs = 3.times.map { |i| -> { i } }; p fs.map(&:call)
fs = []; for i in 0..2 do fs << -> { i } end; p fs.map(&:call)
p Foo.new.instance_eval("@a = x; [self.class, @a]")
p (b.local_variable_get(:$x) rescue $!.class), (b.local_variable_get(:q) rescue $!.message.sub(/0x\h+/, ''))
$g = 1; p global_variables.include?(:$g), $;, $/, $*, ($: .class)

require "forwardable"
require "singleton"
require "observer"

class Bank
  include Singleton
  RATES = { %i[usd eur] => 0.5r, %i[eur usd] => 2r }.freeze
  private_constant :RATES
  def rate(from, to) = from == to ? 1 : RATES.fetch([from, to])
end

Money = Data.define(:cents, :currency) do
  include Comparable

  def self.zero = new(0)
  def initialize(cents:, currency: :usd) = super(cents: Integer(cents), currency:)
  def to(currency) = with(cents: (cents * Bank.instance.rate(self.currency, currency)).round, currency:)
  def +(other) = with(cents: cents + other.to(currency).cents)
  def *(factor) = with(cents: (cents * factor).round)
  def -@ = self * -1
  def <=>(other) = other.is_a?(Money) ? cents <=> other.to(currency).cents : nil
  def coerce(number) = [self, number]
  def to_s = format("%.2f %s", cents / 100.0, currency.upcase)
end

module Literals
  refine Numeric do
    %i[usd eur].each { |currency| define_method(currency) { Money.new((self * 100).round, currency) } }
  end
end

class Wallet
  extend Forwardable
  include Observable
  def_delegators :@notes, :size, :max, :each
  def_delegator :@notes, :first, :oldest

  def initialize = @notes = []
  def total = @notes.sum(Money.zero)

  def <<(money)
    @notes << money
    changed
    notify_observers(money, total)
    self
  end
end

using Literals
wallet = Wallet.new
wallet.add_observer(Class.new { def update(money, total) = puts("+ #{money} = #{total}") }.new)
wallet << 5.usd << 3.5.eur << 2 * 1.usd
p wallet.size, wallet.max, wallet.oldest, -1.usd, 1.eur == 2.usd, 1.eur.eql?(2.usd), 9.usd.clamp(1.usd, 2.eur)
case wallet.total
in { cents: 1000.., currency: } then puts "rich in #{currency}"
in [cents, _] then puts "only #{cents}"
end
[-> { 1.usd < 1 }, -> { Bank.new }, -> { Bank.instance.dup }, -> { Bank::RATES }, -> { Money.new }, -> { 1.usd.instance_variable_set(:@a, 1) },
 -> { 1.usd.cents = 2 }].each do |mistake|
  mistake.call
rescue => e
  puts "#{e.class}: #{e.message}"
end

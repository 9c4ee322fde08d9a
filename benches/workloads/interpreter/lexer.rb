Token = Struct.new(:kind, :text)

class Lexer
  def initialize(source)
    @source = source
    @position = 0
  end

  def next_token
    take_while { |char| char <= " " }
    return Token.new(:end, "") if @position == @source.size

    char = @source[@position]
    return Token.new(:number, take_while { digit?(_1) }) if digit?(char)
    return Token.new(:word, take_while { letter?(_1) }) if letter?(char)

    @position += 1
    Token.new(:mark, char)
  end

  private

  def digit?(char) = char.between?("0", "9")
  def letter?(char) = char.between?("a", "z")

  def take_while
    start = @position
    @position += 1 while @position < @source.size && yield(@source[@position])
    @source[start...@position]
  end
end

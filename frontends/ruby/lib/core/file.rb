# Only the functions on paths.
class File < IO
  SEPARATOR = "/".freeze
  Separator = File::SEPARATOR
  ALT_SEPARATOR = nil
  PATH_SEPARATOR = ":".freeze

  def self.path(path) = Primitive.convert(path.respond_to?(:to_path) ? path.to_path : path, String, :to_str)
  def self.split(path) = [dirname(path), basename(path)]
  def self.absolute_path?(path) = File.path(path).start_with?("/")
  def self.absolute_path(path, base = nil) = expand_path(path, base)
  def self.exist?(path) = Primitive.exist?(File.path(path))

  def self.basename(path, suffix = "")
    name = File.path(path).split("/").last || File.path(path)[0, 1]
    stem = name.delete_suffix(suffix == ".*" ? extname(name) : suffix)
    stem.empty? ? name : stem
  end

  def self.dirname(path, levels = 1)
    raise ArgumentError, "negative level: #{levels}" if levels < 0

    [levels, File.path(path).size + 1].min.times.inject(File.path(path)) do |inner, _|
      outer = inner.rstrip("/").rpartition("/")[0].rstrip("/")
      inner.start_with?("/") ? "/#{outer.lstrip("/")}" : outer.empty? ? "." : outer
    end
  end

  def self.extname(path)
    name = (File.path(path).split("/").last || "").lstrip(".")
    name.include?(".") ? name[name.rindex(".")..] : ""
  end

  def self.join(*parts)
    first, *rest = parts.flatten.map { |part| File.path(part) }
    rest.inject(first.to_s.dup) do |path, part|
      part.start_with?("/") ? path.rstrip("/") + part : path.end_with?("/") ? path + part : "#{path}/#{part}"
    end
  end

  def self.expand_path(path, base = nil)
    path = File.path(path)
    Primitive.unsupported("the home directory") if path.start_with?("~")
    path = "#{base ? expand_path(base) : Primitive.working_directory}/#{path}" unless path.start_with?("/")
    names = path.split("/").each_with_object([]) do |name, kept|
      name == ".." ? kept.pop : name.empty? || name == "." || kept << name
    end
    "/#{names.join("/")}"
  end
end

module File::Constants
end

class IO
  include File::Constants
end

class Registry
  LOCK = Mutex.new
  def self.instance = LOCK.synchronize { @instance ||= new }
end
lock = Registry::LOCK
p Registry.instance.equal?(Registry.instance), lock, lock.locked?, lock.try_lock, lock.try_lock, lock.unlock.owned?
[-> { lock.unlock }, -> { lock.synchronize { lock.lock } }].each do |mistake|
  mistake.call
rescue ThreadError => e
  p e, lock.locked?
end

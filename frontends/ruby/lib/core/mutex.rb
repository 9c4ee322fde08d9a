# There is only one thread, but code that guards its state for others still runs.
class Thread::Mutex
  def locked? = !!@locked
  def owned? = !!@locked
  def try_lock = !@locked && (@locked = true)

  def lock
    raise ThreadError, "deadlock; recursive locking" if @locked

    @locked = true
    self
  end

  def unlock
    raise ThreadError, "Attempt to unlock a mutex which is not locked" unless @locked

    @locked = false
    self
  end

  def synchronize
    raise ThreadError, "must be called with a block" unless block_given?

    lock
    begin
      yield
    ensure
      unlock
    end
  end
end

class Object
  Mutex = Thread::Mutex
end

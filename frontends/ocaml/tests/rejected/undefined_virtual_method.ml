class virtual shape = object method virtual area : float end
class blob =
  object
    inherit shape
  end

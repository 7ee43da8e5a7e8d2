#lang racket/base
;; A bot for the room race. Try it: deduce clue arena "stdio:racket bot.rkt"

(require json racket/list racket/string)

;; A room that we have not been in, such as "(L V)", or else any legal choice.
(define (choose ask)
  (define choices (hash-ref ask 'choices))
  (define visited (list-ref (hash-ref ask 'visited) (hash-ref ask 'seat)))
  (define (new-room? choice)
    (and (string-suffix? choice "V)") (not (member choice visited))))
  (cond
    [(member "roll" choices) "roll"]
    [(findf new-room? choices)]
    [else (first (shuffle choices))]))

(for ([line (in-lines)])
  (define message (string->jsexpr line))
  (when (equal? (hash-ref message 'type) "ask")
    (random-seed (hash-ref message 'seed)) ; So that a game can be played again.
    ;; Stdout is for answers alone. To debug, use eprintf.
    (displayln (jsexpr->string (choose message)))
    (flush-output)))

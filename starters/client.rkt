#lang racket/base
;; A legal player for the Clue room race. Make `choose` cleverer.
;; Usage: racket bot.rkt HOST PORT [MAP]

(require racket/file racket/list racket/string racket/tcp)

(define default-map #<<END
THE_MAP
END
  )

(define arguments (vector->list (current-command-line-arguments)))
(define map-text (if (> (length arguments) 2) (file->string (third arguments)) default-map))
(define rows (take (string-split map-text "\n" #:trim? #f) 25))

;; A place is a list: (17 24) for a cell, or (U V) for a room.
(define (room? place)
  (symbol? (first place)))

(define (room-of letter)
  (list (string->symbol (string (char-upcase letter))) 'V))

(define (tile cell)
  (define row (if (<= 0 (first cell) 24) (list-ref rows (first cell)) ""))
  (if (< -1 (second cell) (min 25 (string-length row))) (string-ref row (second cell)) #\#))

(define cells (cartesian-product (range 25) (range 25)))

(define (door? cell)
  (char-lower-case? (tile cell)))

(define (corridor? cell)
  (or (char=? (tile cell) #\-) (door? cell)))

;; The places next to each place.
(define steps (make-hash))
(for ([cell cells])
  (define around (map (lambda (way) (map + cell way)) '((-1 0) (1 0) (0 -1) (0 1))))
  (hash-set! steps cell (filter corridor? around))
  (when (door? cell)
    (define room (room-of (tile cell)))
    (hash-update! steps cell (lambda (next) (cons room next)))
    (hash-update! steps room (lambda (doors) (cons cell doors)) '())))

(define (room-nearest corner)
  (define (in-room? cell)
    (and (char-upper-case? (tile cell)) (hash-has-key? steps (room-of (tile cell)))))
  (define (distance cell)
    (apply + (map abs (map - cell corner))))
  (room-of (tile (argmin distance (sort (filter in-room? cells) char<? #:key tile)))))

;; Secret passages join the rooms of opposite corners.
(define passages
  (let ([corners (map room-nearest '((0 0) (0 24) (24 0) (24 24)))])
    (for/hash ([from corners] [to (reverse corners)] #:unless (equal? from to))
      (values from to))))

;; Where exactly `roll` steps can end. Entering a room ends a move early.
(define (moves at roll closed)
  (remove-duplicates
   (append* (for/list ([step (hash-ref steps at)] #:unless (member step closed))
              (if (or (= roll 1) (room? step))
                  (list step)
                  (moves step (- roll 1) (cons step closed)))))))

;; Any legal move.
(define (choose legal visited)
  (first (shuffle legal)))

(random-seed 1) ; So that a game can be played again.
(define-values (from-server to-server) (tcp-connect (first arguments) (string->number (second arguments))))

(define (send message)
  (displayln message to-server)
  (flush-output to-server))

(send "racket")
(let turn ([visited '()])
  ;; `read` takes a line that starts with ; for a comment, so a complaint ends the game too.
  (define state (read from-server))
  (unless (eof-object? state)
    (define places (map (lambda (place) (if (room? place) (list (first place) 'V) place)) state))
    (define at (list-ref places (read from-server)))
    (define closed (cons at (filter-not room? places)))
    (define passage (hash-ref passages at #f))
    (send (if (and passage (or (not (member passage visited)) (null? (moves at 2 closed)))) "no-roll" "roll"))
    (define roll (read from-server))
    (define legal (if (zero? roll) (list passage) (moves at roll closed)))
    (define to (choose (if (null? legal) (list at) legal) visited))
    (send to)
    (turn (cons to visited))))
